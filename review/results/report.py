"""What the analysis of an exam found, as plain data. The worker writes it and the pages read it."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

FEWEST_ANSWERS = 10  # below this, no share is shown
FEWEST_TO_CORRELATE = 20
FEWEST_FOR_A_LESSON = 3

Cause = Literal["declared", "diagnosed", "mined", "formula", "picked", "missed", "fault"]
Concern = Literal["reversed", "missed by the best"]


@dataclass(frozen=True)
class Interval:
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Finding:
    """A mistake that some of the class made."""

    cause: Cause
    html: str  # the author's explanation, the grader's label, a formula or a choice
    students: int
    out_of: int
    share: Interval
    # One answer that shows it:
    attempt: UUID
    anchor: str
    prompt: str
    note: str = ""  # as HTML: why a choice is wrong, or the values that went into a mined slip
    python: str = ""  # a mined slip, as it would be declared


@dataclass(frozen=True)
class Choice:
    html: str
    shown: int
    picked: int
    right_in: int  # of those to whom it was shown
    share: Interval | None


@dataclass(frozen=True)
class Group:
    label: str
    students: int
    mean: Interval | None


@dataclass(frozen=True)
class ParameterReport:
    name: str
    groups: list[Group]
    matters: bool  # its groups differ by more than chance


@dataclass(frozen=True)
class Quality:
    mean: Interval
    discrimination: Interval | None = None
    thirds: tuple[Group, ...] = ()  # of the class, by the rest of the exam, weakest first
    concern: Concern | None = None


@dataclass(frozen=True)
class PartReport:
    name: str
    index: int
    prompt: str
    students: int
    quality: Quality | None = None  # None from too few answers, and then the rest is empty too
    findings: tuple[Finding, ...] = ()
    unexplained: int = 0
    unreadable: int = 0
    blank: int = 0
    choices: tuple[Choice, ...] = ()
    parameters: tuple[ParameterReport, ...] = ()


@dataclass(frozen=True)
class QuestionReport:
    slug: str
    title: str
    prompt: str  # of one variant, the same as its parts' prompts
    parts: list[PartReport]


@dataclass(frozen=True)
class Lesson:
    question: QuestionReport
    part: PartReport
    finding: Finding


@dataclass(frozen=True)
class ExamReport:
    questions: tuple[QuestionReport, ...] = ()

    @property
    def has_enough_answers(self) -> bool:
        return any(part.quality for _, part in self._parts)

    @property
    def lessons(self) -> list[Lesson]:
        """The commonest mistake on each question, those made by the most students first."""
        best: dict[str, Lesson] = {}
        found = [Lesson(question, part, each) for question, part in self._parts for each in part.findings]
        for lesson in sorted(found, key=lambda lesson: -lesson.finding.students):
            if lesson.finding.students >= FEWEST_FOR_A_LESSON:
                best.setdefault(lesson.question.slug, lesson)
        return list(best.values())

    @property
    def concerns(self) -> list[tuple[QuestionReport, PartReport]]:
        return [(question, part) for question, part in self._parts if part.quality and part.quality.concern]

    @property
    def _parts(self) -> list[tuple[QuestionReport, PartReport]]:
        return [(question, part) for question in self.questions for part in question.parts]

    def question(self, slug: str) -> QuestionReport | None:
        return next((question for question in self.questions if question.slug == slug), None)
