"""An attempt laid out for a page: each question, each part, and what was answered and earned."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from string import ascii_lowercase

from django.utils.functional import cached_property

from exams.models import WORKING, Answer, Attempt, Grade, Item, current_grades, items_of
from exams.sitting.answers import Answers, latest_and_late_answers
from questions.content import Part
from questions.echo import Echo

NOTHING = Fraction(0)


@dataclass
class PaperPart:
    item: Item
    part: Part
    answer: Answer | None
    late_answer: Answer | None
    grade: Grade | None
    working: "PaperPart | None" = field(
        default=None, kw_only=True
    )  # with that as its answer, if there is any

    @property
    def key(self) -> tuple[int, str]:
        return self.item.pk, self.part.name

    @property
    def id(self) -> str:
        return f"q{self.item.position}-{self.part.name}"

    @property
    def path(self) -> str:
        """Below the attempt's address."""
        return f"{self.item.position}/{self.part.name}"

    @property
    def letter(self) -> str:
        return ascii_lowercase[self.item.variant.content.parts.index(self.part)]

    @property
    def text(self) -> str:
        return self.answer.text if self.answer else ""

    @property
    def revision(self) -> int:
        return self.answer.revision if self.answer else 0

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()

    @property
    def is_plain_number(self) -> bool:
        """Whether to show how it was read would only repeat it."""
        return bool(re.fullmatch(r"-?\d+(\.\d+)?", self.text))

    @property
    def as_sent_late(self) -> "PaperPart":
        return self.with_answer(self.late_answer)

    def with_answer(self, answer: Answer | None) -> "PaperPart":
        return PaperPart(self.item, self.part, answer, late_answer=None, grade=None)

    @cached_property
    def points(self) -> Fraction:
        return self.item.points_for(self.part)

    @cached_property
    def earned(self) -> Fraction:
        return self.points * self.grade.share if self.grade and self.grade.final_score else NOTHING

    @property
    def verdict(self) -> Grade.Verdict | None:
        return self.grade.final_verdict if self.grade else None

    @property
    def awaits_staff(self) -> bool:
        return self.grade is not None and self.grade.awaits_staff

    @property
    def is_missed(self) -> bool:
        """Whether points were lost on it, for a reason that is the student's."""
        if not self.grade or self.part.name in self.item.waived:
            return False
        return self.verdict not in Grade.SAYS_NOTHING and self.grade.final_score < 1

    @property
    def met(self) -> list[int] | None:
        """The boxes of a table that earned their share. None if the grader has not judged this answer."""
        grade = self.grade
        if (
            grade
            and grade.verdict not in Grade.SAYS_NOTHING
            and self.answer
            and grade.answer_id == self.answer.pk
        ):
            return list(grade.criteria)
        return None

    @property
    def traced(self) -> Grade | None:
        """The grade, if what it says of the working is about the working that is shown."""
        is_current = self.grade and self.working and self.grade.working_revision == self.working.revision
        return self.grade if is_current else None

    @cached_property
    def echo(self) -> Echo:
        return self.answer.echo_in(self.item) if self.answer else Echo("blank")

    @property
    def reading(self) -> str:
        """The text as it was read, in HTML. Empty if it could not be."""
        return self.echo.reading

    @property
    def explanation(self) -> str:
        """The author's words on the mistake that was made, as HTML."""
        mistakes = self.part.mistakes
        return next((m.explanation for m in mistakes if self.grade and m.name == self.grade.mistake), "")


@dataclass
class PaperQuestion:
    item: Item
    parts: list[PaperPart]

    @cached_property
    def earned(self) -> float:
        return float(sum(part.earned for part in self.parts if part.earned and not part.awaits_staff))

    @cached_property
    def verdict(self) -> Grade.Verdict:
        if any(part.awaits_staff for part in self.parts):
            return Grade.Verdict.UNMARKED
        worth = float(self.item.worth)
        return Grade.verdict_for(self.earned / worth) if worth else Grade.Verdict.DROPPED

    @property
    def is_correct(self) -> bool:
        return self.verdict == Grade.Verdict.CORRECT

    @property
    def is_missed(self) -> bool:
        return any(part.is_missed for part in self.parts)


def saves_of(entries: Iterable[PaperPart]) -> dict[str, Answer]:
    """The latest of each answer and each working, by its path below the attempt's address."""
    boxes = (box for entry in entries for box in (entry, entry.working) if box)
    return {f"{box.item.position}/{box.answer.part}": box.answer for box in boxes if box.answer}


def working_of(item: Item, part: Part, answers: Answers, late: Answers) -> PaperPart | None:
    key = item.pk, part.name + WORKING
    if key not in answers and key not in late:
        return None
    return PaperPart(item, part, answers.get(key), late.get(key), None)


def entries_of(paper: Iterable[PaperQuestion]) -> list[PaperPart]:
    return [entry for question in paper for entry in question.parts]


def lay_out(attempt: Attempt) -> list[PaperQuestion]:
    items = items_of(attempt.pk)
    for item in items:
        item.attempt = attempt
    answers, late = latest_and_late_answers(items)
    grades = {}
    if attempt.is_open:
        late = {}
    else:
        grades = current_grades(items)

    def paper_part(item: Item, part: Part) -> PaperPart:
        key = item.pk, part.name
        answer, too_late = answers.get(key), late.get(key)
        if answer and too_late and too_late.revision < answer.revision:
            too_late = None  # staff accepted it
        return PaperPart(
            item, part, answer, too_late, grades.get(key), working=working_of(item, part, answers, late)
        )

    return [
        PaperQuestion(item, [paper_part(item, part) for part in item.variant.content.parts]) for item in items
    ]
