"""Marks that staff give, and take back. The history keeps both."""

from decimal import Decimal
from fractions import Fraction

from django.db import transaction
from django.utils import timezone

from courses.models import User
from exams.grades.marking import mark_by_hand, record_grades
from exams.grades.tally import supersede, total
from exams.models import Attempt, Grade, Item, items_of
from questions.content import Part


class CannotMark(Exception):
    """The message is for the marker."""


def override(item: Item, part: Part, points: Decimal, reason: str, author: User) -> None:
    """Sets the part's points, whatever any later regrade finds. The student sees the reason."""
    most = item.points_for(part)
    score = 1 if points >= total([most]) else float(Fraction(points) / most)  # 3.33 is all of 10/3
    mark_by_hand(item, part, score, Grade(source=Grade.Source.STAFF, author=author, message=reason))


@transaction.atomic
def withdraw(grade: Grade) -> None:
    """Takes back a staff grade, and restores the one that would count without it."""
    attempt = Attempt.objects.locked(grade.item.attempt_id)
    history = Grade.objects.filter(item=grade.item, part=grade.part)
    if not history.filter(pk=grade.pk, source=Grade.Source.STAFF, is_current=True).update(is_current=False):
        raise CannotMark("That mark has been changed since, so it cannot be taken back.")
    without_staff: dict[tuple[int, str], Grade] = {}
    supersede(without_staff, history.exclude(source=Grade.Source.STAFF).order_by("pk"))
    if not without_staff:
        raise CannotMark("The grader never marked this part, so there is no mark to go back to.")
    [restored] = without_staff.values()
    restored.pk, restored.created_at = None, timezone.now()
    record_grades(attempt, items_of(attempt.pk), [restored])
