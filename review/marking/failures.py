"""Attempts that the grader failed on, each time that it tried."""

from django.db import transaction
from django.db.models import QuerySet

from courses.models import Course
from exams.models import Attempt
from exams.sitting.attempts import queue_for_grading


def failed_attempts(course: Course) -> QuerySet[Attempt]:
    return Attempt.objects.filter(enrolment__course=course, state=Attempt.State.FAILED)


def grade_again(attempts: QuerySet[Attempt]) -> int:
    """Gives each a fresh set of tries, and returns how many there were."""
    with transaction.atomic():
        locked = list(attempts.select_for_update(no_key=True, of=["self"]).order_by("pk"))
        for attempt in locked:
            queue_for_grading(attempt)
    return len(locked)
