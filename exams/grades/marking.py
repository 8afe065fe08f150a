"""Turns answers into grades."""

import logging
import math
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from uuid import UUID

from celery.exceptions import SoftTimeLimitExceeded
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from exams.grades.progress import keep_grades, kept_grades, steps_left
from exams.grades.tally import TOTALS, add_up, supersede
from exams.models import MAX_TRIES, WORKING, Answer, Attempt, Grade, Item, current_grades, items_of
from exams.sitting.answers import latest_answers
from exams.sitting.turns import IS_FIRST_IN_LINE, TURN_SECONDS
from grading import Key, mark_question, trace_working
from grading.arithmetic.effort import Allowance
from grading.working.trace import working_allowance
from questions.content import Content, Part
from questions.families.written import WrittenPart

logger = logging.getLogger(__name__)

HANG_SECONDS = 12  # of the processor: twice what the budgets of work allow the longest step
HAS_NO_GRADES = Q(earned=None)  # of an attempt, since whatever adds a grade sets its totals
WAIVERS = {
    Grade.Verdict.CREDITED: (1, "This part was faulty, so everyone who was asked it gets its points."),
    Grade.Verdict.DROPPED: (0, "This part was faulty, so it does not count."),
}

# Sent with the locked `attempts` whose marks were changed, inside the transaction, so that worksheets follow.
marks_changed = Signal()


class CannotMark(Exception):
    """The message is for the marker."""


class MachineBusy(Exception):
    """The clock ran out on work that had too little of the processor. That is nobody's failure."""


def grade_attempt(attempt_id: UUID, *, in_turns: bool = False) -> bool:
    """Grades the paper, or `in_turns` as much as one turn allows. False if it was not there to be claimed.

    Safe to run twice: only one run can claim the attempt. A failure of ours is never a student's zero.
    """
    now = timezone.now()
    waiting = Attempt.objects.filter(pk=attempt_id, state=Attempt.State.WAITING)
    if in_turns:
        waiting = waiting.filter(IS_FIRST_IN_LINE)
    claim = {"state": Attempt.State.GRADING, "state_since": now, "tries": F("tries") + 1}
    is_new = bool(waiting.filter(HAS_NO_GRADES).update(**claim))
    if not (is_new or waiting.update(**claim)):
        return False
    # Whatever changes a closed attempt's answers or keys queues it again, which ends this claim.
    claimed = Attempt.objects.filter(pk=attempt_id, state=Attempt.State.GRADING, state_since=now)
    items = items_of(attempt_id)
    earlier = {} if is_new else current_grades(items)
    to_mark = [item for item in items if not _is_marked_by_hand(item, earlier)]
    grades = _take_turn(claimed, to_mark, TURN_SECONDS if in_turns else math.inf)
    if grades is not None:
        news = [grade for grade in grades if not _repeats(grade, earlier.get((grade.item_id, grade.part)))]
        _finish(claimed, Attempt(pk=attempt_id), items, news)
    return True


def _take_turn(claimed: QuerySet[Attempt], items: Sequence[Item], seconds: float) -> list[Grade] | None:
    """The grades of all the items, or None if the claim has been given up before the end."""
    answers = latest_answers(items)
    grades = [grade for item in items for grade in kept_grades(item)]
    turn_ends = time.thread_time() + seconds
    for number, (item, parts) in enumerate(steps_left(items, grades)):
        if number and time.thread_time() >= turn_ends:
            _pause(claimed, items, grades)
            return None
        try:
            grades += automatic_grades(item, answers, only=parts)
        except MachineBusy:
            _pause(claimed, items, grades)
            return None
        except Exception as error:
            logger.exception("Could not grade question %s of attempt %s", item.position, item.attempt_id)
            _fail(claimed, f"{item}: {type(error).__name__}: {error}"[:1000])
            return None
    return grades


@transaction.atomic
def _finish(claimed: QuerySet[Attempt], attempt: Attempt, items: Sequence[Item], grades: list[Grade]) -> None:
    """The update takes the lock. A paper's first grades replace none, which spares it two queries."""
    graded = {"state": Attempt.State.GRADED, "state_since": timezone.now(), "error": ""}
    add_up(attempt, items, {(grade.item_id, grade.part): grade for grade in grades})
    if claimed.filter(HAS_NO_GRADES).update(**graded, **_totals_of(attempt)):
        Grade.objects.bulk_create(grades)
        marks_changed.send(Attempt, attempts=[attempt])
    elif claimed.update(**graded):
        record_grades(attempt, items, grades)
    else:
        return
    if any(item.marks_so_far for item in items):
        Item.objects.filter(attempt=attempt.pk).update(marks_so_far="")


@transaction.atomic
def _pause(claimed: QuerySet[Attempt], items: Sequence[Item], grades: Sequence[Grade]) -> None:
    """Only turns that fail, one after another, count as tries."""
    if claimed.update(state=Attempt.State.WAITING, state_since=timezone.now(), tries=0, error=""):
        keep_grades(items, grades)


def _fail(claimed: QuerySet[Attempt], message: str) -> None:
    claimed.filter(tries__gte=MAX_TRIES).update(state=Attempt.State.FAILED, error=message)
    claimed.update(state=Attempt.State.WAITING, error=message)  # for the sweep to send again


def automatic_grades(
    item: Item, answers: Mapping[tuple[int, str], Answer], only: Collection[str] | None = None
) -> list[Grade]:
    """Unsaved grades for the item's parts, or `only` some. This is slow, so call it without the lock."""
    content = item.variant.content
    parts = [part for part in content.parts if only is None or part.name in only]
    given = {part.name: answer for part in content.parts if (answer := answers.get((item.pk, part.name)))}
    texts = {name: answer.text for name, answer in given.items()}
    with _telling_a_busy_machine():
        marks = mark_question(_keys_behind(parts, content), texts)
    grades, allowance = [], working_allowance()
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
            grade.criteria = list(mark.met)
            grade.mistake = mark.mistake or ""
            grade.slip = mark.slip or ""
            grade.message = "" if mark.mistake else mark.message  # a mistake's explanation is in the variant
            if working := answers.get((item.pk, part.name + WORKING)):
                _trace(grade, working, _keys_behind([part], content), texts, allowance)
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
    Attempt.objects.filter(pk=attempt.pk).update(**_totals_of(attempt))
    marks_changed.send(Attempt, attempts=[attempt])


def _totals_of(attempt: Attempt) -> dict[str, object]:
    return {total: getattr(attempt, total) for total in TOTALS}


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


def _trace(
    grade: Grade, working: Answer, keys: Mapping[str, Key], texts: Mapping[str, str], allowance: Allowance
) -> None:
    """Adds the first wrong line to the grade. Working changes no mark, so no failure here may hold one up."""
    grade.working_revision = working.revision
    if not working.text.strip():
        return
    try:
        with _telling_a_busy_machine():
            trace = trace_working(working.text, grade.part, keys, texts, allowance)
    except MachineBusy:
        raise
    except Exception:
        logger.exception("Could not check working %s", working.pk)
    else:
        grade.wrong_line, grade.working_message = trace.wrong_line, trace.message


@contextmanager
def _telling_a_busy_machine() -> Iterator[None]:
    """A task's time limit is by the clock, so it shows a hang only if the processor was at work."""
    started = time.thread_time()
    try:
        yield
    except SoftTimeLimitExceeded:
        if time.thread_time() - started < HANG_SECONDS:
            raise MachineBusy from None
        raise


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
    """Whether the grade says the same as the earlier one, and so need not be added to the history.

    Their variants may differ, since a regrade keeps the grades of the parts that it does not affect.
    """
    facts = ["source", "answer_id", "verdict", "score", "criteria", "message", "mistake", "slip", "carried"]
    facts += ["working_revision", "wrong_line", "working_message"]
    return earlier is not None and all(getattr(grade, fact) == getattr(earlier, fact) for fact in facts)
