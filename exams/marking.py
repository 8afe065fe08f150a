"""Turns answers into grades."""

import logging
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from exams.answers import latest_answers
from exams.models import Answer, Attempt, Grade, Item
from grading import mark_question
from questions.content import Part

logger = logging.getLogger(__name__)

MAX_TRIES = 4


def grade_attempt(attempt_id: UUID) -> None:
    """Safe to run twice: only one run can claim the attempt. A failure of ours is never a student's zero."""
    attempts = Attempt.objects.filter(pk=attempt_id)
    waiting, grading = (
        attempts.filter(state=Attempt.State.WAITING),
        attempts.filter(state=Attempt.State.GRADING),
    )
    if not waiting.update(state=Attempt.State.GRADING, state_since=timezone.now(), tries=F("tries") + 1):
        return
    try:
        items = list(
            Item.objects.filter(attempt_id=attempt_id).select_related("variant").defer("variant__evidence")
        )
        answers = latest_answers(items)
        grades = [grade for item in items for grade in automatic_grades(item, answers)]
    except Exception as error:
        logger.exception("Could not grade attempt %s", attempt_id)
        grading.update(error=f"{type(error).__name__}: {error}"[:1000])
        grading.filter(tries__gte=MAX_TRIES).update(state=Attempt.State.FAILED)
        grading.update(state=Attempt.State.WAITING)  # for the sweep to send again
        return
    with transaction.atomic():
        attempt = Attempt.objects.locked(attempt_id)
        if not attempt.is_graded and latest_answers(items) == answers:
            record_grades(attempt, items, grades)
            attempts.update(state=Attempt.State.GRADED, state_since=timezone.now(), error="")


def automatic_grades(item: Item, answers: Mapping[tuple[int, str], Answer]) -> list[Grade]:
    """Unsaved grades for each part of the item. This is the slow step, so call it without the lock."""
    content = item.variant.content
    given = {part.name: answer for part in content.parts if (answer := answers.get((item.pk, part.name)))}
    marks = mark_question(content.keys, {name: answer.text for name, answer in given.items()})
    grades = []
    for part in content.parts:
        answer = given.get(part.name)
        grade = Grade(item=item, part=part.name, answer=answer, variant=item.variant, score=0)
        if mark := marks.get(part.name):
            grade.verdict, grade.score, grade.carried = mark.verdict.value, float(mark.score), mark.carried
            grade.mistake, grade.slip = mark.mistake or "", mark.slip or ""
            grade.message = "" if mark.mistake else mark.message  # a mistake's explanation is in the variant
        else:
            grade.verdict = Grade.Verdict.UNMARKED if answer and answer.text.strip() else Grade.Verdict.BLANK
        grades.append(grade)
    return grades


def record_grades(attempt: Attempt, items: Sequence[Item], grades: Sequence[Grade]) -> None:
    """Adds grades to a locked attempt, given all of its items, and brings its totals up to date."""
    current = current_grades(items)
    replaced = []
    for grade in grades:
        earlier = current.get((grade.item_id, grade.part))
        grade.is_current = earlier is None or _replaces(grade, earlier)
        if grade.is_current:
            current[grade.item_id, grade.part] = grade
            replaced += [earlier.pk] if earlier else []
    Grade.objects.filter(pk__in=replaced).update(is_current=False)
    Grade.objects.bulk_create(grades)

    graded = [
        (item.points_for(part), current[item.pk, part.name])
        for item in items
        for part in item.variant.content.parts
        if (item.pk, part.name) in current
    ]
    attempt.earned = _total([points * grade.share for points, grade in graded if not grade.awaits_staff])
    attempt.self_marked = _total([points * grade.share for points, grade in graded if grade.awaits_staff])
    attempt.unconfirmed = _total([points for points, grade in graded if grade.awaits_staff])
    attempt.save(update_fields=["earned", "self_marked", "unconfirmed"])


def current_grades(items: Sequence[Item]) -> dict[tuple[int, str], Grade]:
    return {
        (grade.item_id, grade.part): grade for grade in Grade.objects.filter(item__in=items, is_current=True)
    }


@transaction.atomic
def mark_by_rubric(item: Item, part: Part, met: Sequence[int], grade: Grade) -> None:
    """Records `grade`, which names its source and author, with the score of the criteria that were met."""
    attempt = Attempt.objects.locked(item.attempt_id)
    grade.item, grade.part, grade.variant = item, part.name, item.variant
    grade.answer = latest_answers([item]).get((item.pk, part.name))
    grade.criteria = [index for index in range(len(part.rubric)) if index in met]
    grade.score = sum(part.rubric[i].points for i in grade.criteria) / sum(
        line.points for line in part.rubric
    )
    grade.verdict = Grade.verdict_for(grade.score)
    record_grades(attempt, list(attempt.items.select_related("variant")), [grade])


def _replaces(grade: Grade, earlier: Grade) -> bool:
    """A staff grade outranks all others. A self-mark outranks a regrade of the same answer."""
    rank = [Grade.Source.AUTOMATIC, Grade.Source.SELF, Grade.Source.STAFF]
    outranks = rank.index(Grade.Source(grade.source)) >= rank.index(Grade.Source(earlier.source))
    return outranks or (grade.answer_id != earlier.answer_id and earlier.source != Grade.Source.STAFF)


def _total(points: Sequence[Fraction]) -> Decimal:
    return Decimal(round(100 * sum(points))) / 100
