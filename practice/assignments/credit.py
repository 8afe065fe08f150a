"""What a student's tries have won. `update_worksheets` is the one place where a worksheet's points change.

A question is worth its best try. Parts of different tries are never added up, or a student could fail
one part for the feedback that gives another away, and swap them on the next try. A written part is the
exception: it is handed in once, and goes with every try.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction

from exams.grades.lateness import Gain
from exams.models import AssignedQuestion, Attempt, Grade, Item, Worksheet, current_grades, with_variants
from practice.models import Check
from questions.content import Part
from questions.models import Variant


@dataclass(frozen=True)
class PartMark:
    """What one part of one try came to."""

    item: Item
    part: Part
    at: datetime
    share: Fraction | None  # None while it awaits the grader or staff


@dataclass(frozen=True)
class Work:
    """A student's tries at one assigned question."""

    assigned: AssignedQuestion
    tries: Sequence[Item]  # oldest first
    marks: Sequence[PartMark]

    def share_of(self, item: Item) -> Fraction:
        """Of the question, by this try. A part that a regrade dropped leaves its points to the others."""
        parts = item.variant.content.parts
        counted = [part for part in parts if item.waived.get(part.name) != Grade.Verdict.DROPPED]
        if not counted:
            return Fraction(1)
        won = sum((part.weight * self._part_share(item, part) for part in counted), Fraction(0))
        return won / sum(part.weight for part in counted)

    def _part_share(self, item: Item, part: Part) -> Fraction:
        marks = [mark for mark in self.marks if mark.part.name == part.name]
        if part.is_marked_by_hand:
            marks = [mark for mark in marks if mark.part.is_marked_by_hand]
        else:
            marks = [mark for mark in marks if mark.item == item]
        return max((mark.share or Fraction(0) for mark in marks), default=Fraction(0))

    def gains(self) -> Iterator[Gain]:
        """Each rise in the best try's points, with the time of the check that brought it."""
        best = Fraction(0)
        marks_of: dict[Item, list[PartMark]] = defaultdict(list)
        written: list[PartMark] = []
        starts = [(item.attempt.started_at, item, None) for item in self.tries]
        checks = [(mark.at, mark.item, mark) for mark in self.marks if mark.share]
        for at, item, mark in sorted([*starts, *checks], key=lambda event: event[0]):
            changed = [item]
            if mark and mark.part.is_marked_by_hand:
                written.append(mark)
                changed = list(marks_of)
            elif mark:
                marks_of[item].append(mark)
            share = max(replace(self, marks=marks_of[each] + written).share_of(each) for each in changed)
            if share > best:
                yield [at.timestamp(), float(self.assigned.points * (share - best))]
                best = share

    @property
    def awaits_marks(self) -> bool:
        return any(mark.share is None for mark in self.marks)

    def at_best(self) -> "Work":
        """As if all that awaits a mark were right."""
        return self._with_full_marks(mark for mark in self.marks if mark.share is None)

    @property
    def is_done(self) -> bool:
        """Whether a try was right, and every written part is handed in."""
        work = self._with_full_marks(mark for mark in self.marks if mark.part.is_marked_by_hand)
        return any(work.share_of(item) == 1 for item in self.tries)

    def _with_full_marks(self, marks: Iterable[PartMark]) -> "Work":
        return replace(self, marks=[*self.marks, *(replace(mark, share=Fraction(1)) for mark in marks)])


def update_worksheets(attempts: Iterable[Attempt], **_: object) -> None:
    """Brings up to date the worksheets that these attempts are tries at. Call it inside their transaction."""
    assigned = [attempt.assigned_id for attempt in attempts if attempt.assigned_id]
    if not assigned:
        return
    ids = AssignedQuestion.objects.filter(pk__in=assigned).values("worksheet")
    for worksheet in Worksheet.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True):
        works = work_on(worksheet)
        worksheet.gains = _gains_of(works)
        awaits_marks = any(work.awaits_marks for work in works)
        worksheet.possible_gains = _gains_of(work.at_best() for work in works) if awaits_marks else []
        worksheet.save(update_fields=["gains", "possible_gains"])
        for work in works:
            if work.assigned.is_done != work.is_done:
                worksheet.questions.filter(pk=work.assigned.pk).update(is_done=work.is_done)


def _gains_of(works: Iterable[Work]) -> list[Gain]:
    return sorted((gain for work in works for gain in work.gains()), key=lambda gain: gain[0])


def work_on(worksheet: Worksheet) -> list[Work]:
    """For each of its questions, in order."""
    tries = Item.objects.filter(attempt__assigned__worksheet=worksheet).select_related("attempt")
    items = with_variants(tries.order_by("pk"), Variant.objects.only("data"))
    grades, checked_at = current_grades(items), _first_checks(items)
    tries_at, marks_at = defaultdict(list), defaultdict(list)
    for item in items:
        tries_at[item.attempt.assigned_id].append(item)
        for part in item.variant.content.parts:
            key = item.pk, part.name
            if mark := _mark_of(item, part, grades.get(key), checked_at.get(key)):
                marks_at[item.attempt.assigned_id].append(mark)
    questions = worksheet.questions.select_related("question")
    return [Work(each, tries_at[each.pk], marks_at[each.pk]) for each in questions]


def _first_checks(items: Sequence[Item]) -> dict[tuple[int, str], datetime]:
    """When each part was first checked. If the grader failed on that check, it is the next that counts."""
    checks = Check.objects.filter(drill__in=[item.attempt_id for item in items], counts=True)
    rows = checks.order_by("pk").values_list("answer__item", "answer__part", "answer", "asked_at")
    times: dict[tuple[int, str], dict[int, datetime]] = defaultdict(dict)
    for item, part, answer, asked_at in rows:
        times[item, part].setdefault(answer, asked_at)  # the same answer again keeps its first time
    return {key: max(by_answer.values()) for key, by_answer in times.items()}


def _mark_of(item: Item, part: Part, grade: Grade | None, checked_at: datetime | None) -> PartMark | None:
    started_at = item.attempt.started_at
    is_adjusted = grade is not None and grade.adjustment_id is not None
    if item.waived.get(part.name) == Grade.Verdict.CREDITED and not is_adjusted:
        return PartMark(item, part, started_at, Fraction(1))
    if not (checked_at or is_adjusted):
        return None
    share = grade.share if grade and not grade.awaits_staff else None
    return PartMark(item, part, checked_at or started_at, share)
