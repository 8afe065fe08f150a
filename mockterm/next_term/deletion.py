"""Deletes a course: at once for its people, and then from the database a short batch at a time."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from courses.models import Course
from exams.models import Attempt, Printout, Worksheet
from questions.models import Variant
from questions.uploads import forget_export
from review.regrades.models import Effect

STALLED = timedelta(minutes=1)


@transaction.atomic
def begin_deletion(course: Course) -> None:
    """Nobody can open or join the course from now on, and no more bulk work is done for it."""
    Course.objects.filter(pk=course.pk).update(is_archived=True, deletion_touched_at=timezone.now())
    course.enrolments.update(is_active=False)
    course.invitations.all().delete()
    course.regrades.update(paused=True, turn=F("turn") + 1)  # a batch in flight then writes nothing
    course.question_set.update(is_withdrawn=True)
    forget_export(course)


@transaction.atomic
def delete_batch(course_id: int) -> bool:
    """True if there is more to do."""
    doomed = Course.objects.filter(pk=course_id, deletion_touched_at__isnull=False)
    if not doomed.update(deletion_touched_at=timezone.now()):  # which also makes two workers take turns
        return False
    for rows, most in _bulky_rows(course_id):
        if ids := list(rows.values_list("pk", flat=True)[:most]):
            rows.model.objects.filter(pk__in=ids).delete()
            return True
    doomed.delete()
    return False


def _bulky_rows(course_id: int) -> list[tuple[QuerySet[Any], int]]:
    """What a course may have a great deal of, and how many make a batch. Each comes before what it needs."""
    return [
        (Effect.objects.filter(regrade__course=course_id), 500),
        (Attempt.objects.filter(enrolment__course=course_id, purpose=Attempt.Purpose.DRILL), 200),
        (Attempt.objects.filter(enrolment__course=course_id), 20),
        (Worksheet.objects.filter(exam__course=course_id), 100),
        (Printout.objects.filter(exam__course=course_id), 100),
        (Variant.objects.filter(version__question__course=course_id), 200),
    ]


def claim_stalled_deletions() -> list[int]:
    """The ids of the courses whose message was lost, or whose batch failed."""
    now = timezone.now()
    stalled = Course.objects.filter(deletion_touched_at__lt=now - STALLED)
    ids = list(stalled.values_list("pk", flat=True))
    return [pk for pk in ids if stalled.filter(pk=pk).update(deletion_touched_at=now)]
