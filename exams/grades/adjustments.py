"""Staff change a part's points, and take the change back. The grade beneath is left as it is."""

from decimal import Decimal
from fractions import Fraction

from django.db import transaction

from courses.models import User
from exams.grades.marking import WAIVERS, CannotMark, automatic_grades, record_grades
from exams.grades.tally import total
from exams.models import Adjustment, Attempt, Grade, Item, current_grades, items_of
from exams.sitting.answers import latest_answers
from questions.content import Part


def can_be_adjusted(item: Item, part: Part) -> bool:
    return item.attempt.takes_staff_marks and item.points_for(part) > 0


@transaction.atomic
def adjust(item: Item, part: Part, points: Decimal | Fraction, reason: str, author: User) -> Adjustment:
    """Sets the part's points, in place of any earlier adjustment. The student sees the reason."""
    attempt = Attempt.objects.locked(item.attempt_id)
    item.refresh_from_db()  # a regrade may have come first
    if not can_be_adjusted(item, part):
        raise CannotMark("This part has no mark to change: its attempt is open, or it no longer counts.")
    most = item.points_for(part)
    is_full = Fraction(points) >= min(most, Fraction(total([most])))  # 3.33 is all of 10/3
    score = 1 if is_full else float(Fraction(points) / most)
    grade = current_grades([item]).get((item.pk, part.name)) or _stand_in(item, part)
    earlier = grade.adjustment
    if earlier and (earlier.score, earlier.reason, earlier.author_id) == (score, reason, author.pk):
        return earlier
    adjustment = item.adjustments.create(part=part.name, score=score, reason=reason, author=author)
    grade.adjustment = adjustment
    grade.save()
    record_grades(attempt, items_of(attempt.pk), [])
    return adjustment


@transaction.atomic
def take_back(adjustment: Adjustment) -> None:
    """Lets the grade beneath it count again. The history keeps the adjustment."""
    attempt = Attempt.objects.locked(adjustment.item.attempt_id)
    grade = Grade.objects.filter(adjustment=adjustment, is_current=True).first()
    if grade is None:
        raise CannotMark("That staff mark has been taken back or changed already.")
    part = grade.variant.content.part(grade.part)
    if grade.verdict == Grade.Verdict.UNMARKED and not part.is_marked_by_hand:
        raise CannotMark("The grader never marked this part, so there is no mark to go back to.")
    grade.adjustment = None
    grade.save(update_fields=["adjustment"])
    record_grades(attempt, items_of(attempt.pk), [])


def _stand_in(item: Item, part: Part) -> Grade:
    """What an adjustment lies on while the grader has not marked the part, or cannot."""
    answers = latest_answers([item])
    if part.is_marked_by_hand:
        return automatic_grades(item, answers, only=[part.name])[0]
    answer = answers.get((item.pk, part.name))
    grade = Grade(item=item, part=part.name, answer=answer, variant=item.variant, score=0)
    grade.verdict = Grade.Verdict.UNMARKED
    if waiver := item.waived.get(part.name):  # or the grader would take it for news, which outranks staff
        grade.verdict = waiver
        grade.score, grade.message = WAIVERS[waiver]
    return grade
