"""An attempt as its student saw it, with what staff see besides: every save, and every earlier mark."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import F, Window
from django.db.models.functions import RowNumber

from exams.models import Adjustment, Answer, Attempt, Grade, current_grades, items_of
from exams.sitting.paper import PaperPart, PaperQuestion, lay_out

MOST_SAVES = 200  # shown of each part


@dataclass
class PartWithHistory(PaperPart):
    answers: list[Answer]  # oldest first
    other_grades: list[Grade]  # those that were replaced, or that the desk's mark outranked
    other_adjustments: list[Adjustment]  # those that were replaced or taken back

    @property
    def saves(self) -> list[PaperPart]:
        return [self.with_answer(answer) for answer in self.answers]


def lay_out_with_history(attempt: Attempt) -> list[PaperQuestion]:
    newest_first = Window(RowNumber(), partition_by=[F("item"), F("part")], order_by="-revision")
    recent = Answer.objects.filter(item__attempt=attempt).alias(age=newest_first).filter(age__lte=MOST_SAVES)
    saves: dict[tuple[int, str], list[Answer]] = defaultdict(list)
    for answer in recent.order_by("revision"):
        saves[answer.item_id, answer.part].append(answer)
    grades = defaultdict(list)
    others = Grade.objects.filter(item__attempt=attempt, is_current=False).exclude(
        verdict=Grade.Verdict.UNMARKED
    )
    for grade in others.select_related("author").order_by("pk"):
        grades[grade.item_id, grade.part].append(grade)
    adjustments = defaultdict(list)
    for adjustment in (
        Adjustment.objects.filter(item__attempt=attempt).select_related("author").order_by("pk")
    ):
        adjustments[adjustment.item_id, adjustment.part].append(adjustment)

    first_tries = current_grades(items_of(attempt.pk)) if attempt.purpose == Attempt.Purpose.DRILL else {}

    def with_history(entry: PaperPart) -> PartWithHistory:
        if first := first_tries.get(entry.key):  # a drill is shown as it was when it counted
            entry = replace(entry, answer=first.answer, grade=first)
        in_force = entry.grade.adjustment if entry.grade else None
        return PartWithHistory(
            **vars(entry),
            answers=saves[entry.key],
            other_grades=grades[entry.key],
            other_adjustments=[each for each in adjustments[entry.key] if each != in_force],
        )

    return [replace(question, parts=list(map(with_history, question.parts))) for question in lay_out(attempt)]
