"""Hands out written answers, one part of one question at a time, and never one answer to two markers."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Max, Q, QuerySet
from django.utils import timezone

from courses.models import Course, User
from exams.grades.marking import CannotMark, automatic_grades, mark_by_rubric, record_grades
from exams.models import AWAITS_STAFF, Answer, Attempt, Grade, Item, items_of
from exams.sitting.answers import latest_answers
from questions.families.written import WrittenPart
from review.marking.models import Claim

HELD_FOR = timedelta(minutes=10)


def waiting_piles(course: Course) -> QuerySet[Grade, dict[str, Any]]:
    """The id, title and part of each question with answers that wait, and how many do."""
    piles = (
        _exam_grades(course).filter(AWAITS_STAFF).values("part", slug=F("variant__version__question__slug"))
    )
    return piles.annotate(title=Max("item__title"), count=Count("pk")).order_by("title", "part")


@dataclass(frozen=True)
class Pile:
    """A course's written answers to one part of one question, as one marker sees them."""

    course: Course
    slug: str
    part: str
    marker: User

    @property
    def grades(self) -> QuerySet[Grade]:
        return _exam_grades(self.course).filter(variant__version__question__slug=self.slug, part=self.part)

    @property
    def waiting(self) -> QuerySet[Grade]:
        return self.grades.filter(AWAITS_STAFF)

    @property
    def own_marks(self) -> QuerySet[Grade]:
        return self.grades.filter(source=Grade.Source.STAFF, author=self.marker).order_by("pk")

    def take_next(self, after: int = 0) -> Grade | None:
        """Claims the first free answer whose id is above `after`, or else the first of all."""
        free = self.waiting.exclude(answer__in=self._others_claims().values("answer")).order_by("answer")
        while grade := free.filter(answer__gt=after).first() or free.first():
            if self._claim(grade.answer_id) and free.filter(pk=grade.pk).exists():
                return grade
        return None

    @transaction.atomic
    def mark(self, answer: Answer, part: WrittenPart, met: Sequence[int], comment: str) -> None:
        item = answer.item
        Attempt.objects.locked(item.attempt_id)
        if not self.waiting.filter(item=item, answer=answer).exists():
            raise CannotMark("That answer was marked or replaced meanwhile, so your mark was not saved.")
        if self._others_claims().filter(answer=answer).exists():
            raise CannotMark("That answer has gone to a colleague, so your mark was not saved.")
        grade = Grade(source=Grade.Source.STAFF, author=self.marker, message=comment, answer=answer)
        mark_by_rubric(item, part, met, grade)

    @transaction.atomic
    def undo(self, grade: Grade) -> None:
        """Takes back one of the marker's own marks, and hands them the answer again."""
        withdraw(grade)
        self._claim(grade.answer_id)

    def _others_claims(self) -> QuerySet[Claim]:
        return Claim.objects.filter(until__gt=timezone.now()).exclude(marker=self.marker)

    @transaction.atomic
    def _claim(self, answer_id: int | None) -> bool:
        """A marker holds one answer at a time."""
        now = timezone.now()
        Claim.objects.filter(marker=self.marker).delete()
        Claim.objects.filter(answer=answer_id, until__lte=now).delete()
        held = {"marker": self.marker, "until": now + HELD_FOR}
        return Claim.objects.get_or_create(answer_id=answer_id, defaults=held)[1]


@transaction.atomic
def withdraw(grade: Grade) -> None:
    """Takes back a mark from the desk, so that its answer waits again, with any self-mark that it had."""
    attempt = Attempt.objects.locked(grade.item.attempt_id)
    history = Grade.objects.filter(item=grade.item, part=grade.part)
    standing = history.filter(pk=grade.pk, source=Grade.Source.STAFF, is_current=True, adjustment=None)
    if not standing.update(is_current=False):
        raise CannotMark("That mark has been changed since, so it cannot be taken back.")
    item = Item.objects.get(pk=grade.item_id)  # a regrade may have come first
    answers = latest_answers([item])
    if attempt.assigned_id and grade.answer:  # its box may have been rewritten from the model answer
        answers[item.pk, grade.part] = grade.answer
    [restored] = automatic_grades(item, answers, only=[grade.part])
    self_mark = history.filter(source=Grade.Source.SELF, answer=grade.answer_id).order_by("pk").last()
    if self_mark and restored.awaits_staff:
        restored = self_mark
        restored.pk, restored.adjustment, restored.created_at = None, None, timezone.now()
    record_grades(attempt, items_of(attempt.pk), [restored])


def _exam_grades(course: Course) -> QuerySet[Grade]:
    at_exam = Q(item__attempt__purpose=Attempt.Purpose.EXAM, item__attempt__state=Attempt.State.GRADED)
    at_assignment = Q(item__attempt__assigned__worksheet__is_preview=False)
    return Grade.objects.filter(
        at_exam | at_assignment,
        answer__isnull=False,
        item__attempt__enrolment__course=course,
        item__attempt__enrolment__is_active=True,
    )
