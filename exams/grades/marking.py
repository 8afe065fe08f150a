"""Turns answers into grades."""

import logging
from collections.abc import Collection, Mapping, Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from exams.grades.tally import TOTALS, add_up, supersede
from exams.models import MAX_TRIES, Answer, Attempt, Grade, Item, current_grades, items_of
from exams.sitting.answers import latest_answers
from grading import Key, mark_question
from questions.content import Content, Part
from questions.families.written import WrittenPart

logger = logging.getLogger(__name__)

WAIVERS = {
    Grade.Verdict.CREDITED: (1, "This part was faulty, so everyone who was asked it gets its points."),
    Grade.Verdict.DROPPED: (0, "This part was faulty, so it does not count."),
}


class CannotMark(Exception):
    """The message is for the marker."""


def grade_attempt(attempt_id: UUID) -> None:
    """Safe to run twice: only one run can claim the attempt. A failure of ours is never a student's zero."""
    now = timezone.now()
    waiting = Attempt.objects.filter(pk=attempt_id, state=Attempt.State.WAITING)
    if not waiting.update(state=Attempt.State.GRADING, state_since=now, tries=F("tries") + 1):
        return
    # Whatever changes a closed attempt's answers or keys queues it again, which ends this claim.
    claimed = Attempt.objects.filter(pk=attempt_id, state=Attempt.State.GRADING, state_since=now)
    items = items_of(attempt_id)
    answers, earlier = latest_answers(items), current_grades(items)
    grades = []
    for item in items:
        try:
            if not _is_marked_by_hand(item, earlier):
                grades += automatic_grades(item, answers)
        except Exception as error:
            logger.exception("Could not grade question %s of attempt %s", item.position, attempt_id)
            message = f"{item}: {type(error).__name__}: {error}"[:1000]
            claimed.filter(tries__gte=MAX_TRIES).update(state=Attempt.State.FAILED, error=message)
            claimed.update(state=Attempt.State.WAITING, error=message)  # for the sweep to send again
            return
    news = [grade for grade in grades if not _repeats(grade, earlier.get((grade.item_id, grade.part)))]
    with transaction.atomic():
        if claimed.update(state=Attempt.State.GRADED, state_since=timezone.now(), error=""):  # takes the lock
            record_grades(Attempt(pk=attempt_id), items, news)


def automatic_grades(
    item: Item, answers: Mapping[tuple[int, str], Answer], only: Collection[str] | None = None
) -> list[Grade]:
    """Unsaved grades for the item's parts, or `only` some. This is slow, so call it without the lock."""
    content = item.variant.content
    parts = [part for part in content.parts if only is None or part.name in only]
    given = {part.name: answer for part in content.parts if (answer := answers.get((item.pk, part.name)))}
    marks = mark_question(_keys_behind(parts, content), {name: answer.text for name, answer in given.items()})
    grades = []
    for part in parts:
        answer = given.get(part.name)
        grade = Grade(item=item, part=part.name, answer=answer, variant=item.variant, score=0)
        if waiver := item.waived.get(part.name):
            grade.verdict = waiver
            grade.score, grade.message = WAIVERS[waiver]
        elif mark := marks.get(part.name):
            grade.verdict = mark.verdict.value
            grade.score = float(mark.score)
            grade.carried = mark.carried
            grade.mistake = mark.mistake or ""
            grade.slip = mark.slip or ""
            grade.message = "" if mark.mistake else mark.message  # a mistake's explanation is in the variant
        elif answer and answer.text.strip():
            grade.verdict = Grade.Verdict.UNMARKED
        else:
            grade.verdict = Grade.Verdict.BLANK
        grades.append(grade)
    return grades


def record_grades(attempt: Attempt, items: Sequence[Item], grades: Sequence[Grade]) -> None:
    """Adds grades to a locked attempt, given all of its items, and brings its totals up to date."""
    current = current_grades(items)
    if replaced := supersede(current, grades):
        Grade.objects.filter(pk__in=replaced).update(is_current=False)
    Grade.objects.bulk_create(grades)
    add_up(attempt, items, current)
    Attempt.objects.filter(pk=attempt.pk).update(**{total: getattr(attempt, total) for total in TOTALS})


@transaction.atomic
def mark_by_rubric(item: Item, part: WrittenPart, met: Sequence[int], grade: Grade) -> None:
    """Records `grade`, which names its source and author, as a judgement of its answer, or the latest."""
    attempt = Attempt.objects.locked(item.attempt_id)
    grade.item, grade.part, grade.variant = item, part.name, item.variant
    grade.answer = grade.answer or latest_answers([item]).get((item.pk, part.name))
    grade.criteria = [index for index in range(len(part.rubric)) if index in met]
    points = part.points_by_line
    grade.score = sum(points[index] for index in grade.criteria) / sum(points)
    grade.verdict = Grade.verdict_for(grade.score)
    record_grades(attempt, items_of(attempt.pk), [grade])


def _keys_behind(parts: Sequence[Part], content: Content) -> dict[str, Key]:
    """The keys of these parts, and of those that they follow on from."""
    keys, needed = content.keys, {part.name for part in parts}
    for name in reversed(keys):
        if name in needed:
            needed.update(keys[name].uses)
    return {name: key for name, key in keys.items() if name in needed}


def _is_marked_by_hand(item: Item, current: Mapping[tuple[int, str], Grade]) -> bool:
    """Staff can get an attempt past an answer that crashes the grader, by marking that whole question."""
    grades = [current.get((item.pk, part.name)) for part in item.variant.content.parts]
    return all(grade and grade.is_by_staff for grade in grades)


def _repeats(grade: Grade, earlier: Grade | None) -> bool:
    """Whether the grade says the same as the earlier one, and so need not be added to the history."""
    facts = "source", "answer_id", "variant_id", "verdict", "score"
    return earlier is not None and all(getattr(grade, fact) == getattr(earlier, fact) for fact in facts)
