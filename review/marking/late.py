"""Text that arrived after its attempt had closed. It counts only if staff accept it."""

from copy import copy

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from courses.models import Course, User
from exams.grades.marking import CannotMark
from exams.grades.stamps import part_stamp
from exams.models import WORKING, Answer, Attempt, Grade
from exams.sitting.attempts import queue_for_grading
from review.marking.models import DeclinedText


def late_texts(course: Course) -> QuerySet[Answer]:
    """The late texts in a course's exams that no later save of the same part has replaced."""
    later = Answer.objects.filter(
        item=OuterRef("item"), part=OuterRef("part"), revision__gt=OuterRef("revision")
    )
    late = Answer.objects.filter(
        ~Exists(later),
        late=True,
        item__in=Answer.objects.filter(late=True).values("item"),  # or SQLite looks through every drill
        item__attempt__enrolment__course=course,
        item__attempt__purpose=Attempt.Purpose.EXAM,
    )
    # Working changes no mark, so there is nothing to decide about it.
    return late.exclude(item__attempt__state=Attempt.State.OPEN).exclude(part__endswith=WORKING)


def undecided(course: Course) -> QuerySet[Answer]:
    return late_texts(course).filter(declined=None, item__attempt__enrolment__is_active=True)


@transaction.atomic
def accept(late: Answer, course: Course, shown: str = "") -> None:
    """Makes it the answer that counts, and has the attempt graded again. `shown` is a `part_stamp`."""
    attempt = _lock_for_decision(late, course)
    if shown not in ("", part_stamp(late.item, late.part)):
        raise CannotMark("The mark has changed since you opened this page, so the text was not accepted.")
    accepted = copy(late)  # with its reading
    accepted.pk, accepted.revision, accepted.late = None, late.revision + 1, False
    accepted.saved_at = timezone.now()
    accepted.save()
    # A person's mark was for other words.
    current = Grade.objects.filter(item=late.item, part=late.part, is_current=True)
    current.update(adjustment=None)
    current.filter(source=Grade.Source.STAFF).update(is_current=False)
    queue_for_grading(attempt)


@transaction.atomic
def decline(late: Answer, course: Course, author: User) -> None:
    _lock_for_decision(late, course)
    DeclinedText.objects.get_or_create(answer=late, defaults={"author": author})


def _lock_for_decision(late: Answer, course: Course) -> Attempt:
    attempt = Attempt.objects.locked(late.item.attempt_id)
    if not late_texts(course).filter(pk=late.pk).exists():
        raise CannotMark("This text has been accepted already, or a later one has arrived.")
    return attempt
