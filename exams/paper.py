"""An attempt laid out for a page: each question, each part, and what was answered and earned."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exams.answers import latest_answers_of
from exams.marking import current_grades_of
from exams.models import Answer, Attempt, Grade, Item, items_of
from grading import hint
from questions.content import Option, Part
from questions.echo import Echo, echo


@dataclass
class PaperPart:
    item: Item
    part: Part
    answer: Answer | None
    late_answer: Answer | None
    grade: Grade | None

    @cached_property
    def id(self) -> str:
        return f"q{self.item.position}-{self.part.name}"

    @property
    def text(self) -> str:
        return self.answer.text if self.answer else ""

    @property
    def is_plain_number(self) -> bool:
        """Whether to show how it was read would only repeat it."""
        return bool(re.fullmatch(r"-?\d+(\.\d+)?", self.text))

    @property
    def appearance(self) -> tuple[object, ...]:
        """All that the part's input is drawn from, and so what its HTML is cached by."""
        part, revision = self.part, self.answer and self.answer.revision
        return (
            self.id,
            self.points,
            part.prompt,
            part.options,
            part.form,
            self.text,
            revision,
        )

    @property
    def late_text(self) -> str:
        """What came too late, with any choices numbered from 1."""
        text = self.late_answer.text if self.late_answer else ""
        if self.part.options:
            return ", ".join(f"choice {int(n) + 1}" if n.isdecimal() else n for n in text[:100].split(","))
        return text

    @property
    def points(self) -> float:
        return float(self.item.points_for(self.part))

    @cached_property
    def earned(self) -> Fraction:
        return self.item.points_for(self.part) * self.grade.share if self.grade else Fraction(0)

    @property
    def hint(self) -> str:
        return hint(self.part.key.form) if self.part.key else "Answer in a few sentences."

    @cached_property
    def echo(self) -> Echo:
        return echo(self.part.form, self.text)

    @property
    def choices(self) -> list[tuple[Option, bool]]:
        return self.part.choices_in(self.text)

    @property
    def explanation(self) -> str:
        """The author's words on the mistake that was made, as HTML."""
        mistakes = self.part.key.mistakes if self.part.key else ()
        return next((m.explanation for m in mistakes if self.grade and m.name == self.grade.mistake), "")


@dataclass
class PaperQuestion:
    item: Item
    parts: list[PaperPart]

    @cached_property
    def earned(self) -> float:
        return float(sum(part.earned for part in self.parts if part.grade and not part.grade.awaits_staff))

    @cached_property
    def verdict(self) -> Grade.Verdict:
        if any(part.grade and part.grade.awaits_staff for part in self.parts):
            return Grade.Verdict.UNMARKED
        worth = float(self.item.worth)
        return Grade.verdict_for(self.earned / worth) if worth else Grade.Verdict.DROPPED


def lay_out(attempt: Attempt) -> list[PaperQuestion]:
    items = items_of(attempt.pk)
    for item in items:
        item.attempt = attempt
    answers, late = latest_answers_of(attempt.pk)
    late, grades = ({}, {}) if attempt.is_open else (late, current_grades_of(attempt.pk))

    def paper_part(item: Item, part: Part) -> PaperPart:
        key = item.pk, part.name
        answer, too_late = answers.get(key), late.get(key)
        if answer and too_late and too_late.revision < answer.revision:
            too_late = None  # staff accepted it
        return PaperPart(item, part, answer, too_late, grades.get(key))

    return [
        PaperQuestion(item, [paper_part(item, part) for part in item.variant.content.parts]) for item in items
    ]
