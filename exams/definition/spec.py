"""Reads an exam's YAML file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import lru_cache

from math_core import LatexError

from exams.definition.times import read_time
from questions.format.fields import Field, read_yaml
from questions.format.problem import Problem
from questions.markup import render_markdown
from questions.nesting import TooComplex

MAX_LENGTH = 100_000
MAX_TITLE = 200
MAX_QUESTIONS = 100
MAX_POINTS = 1000
MAX_MINUTES = 24 * 60
MAX_ATTEMPTS = 100
MAX_LATE_DAYS = 365
EXAM_SETTINGS = (
    *("minutes", "closes", "attempts", "counted_attempt"),
    *("show_marks", "show_solutions", "standard_formulas", "formula_sheet"),
)
ASSIGNMENT_SETTINGS = ("due", "late_credit", "late_days")
OPTIONAL_SETTINGS = ("kind", "description", "opens", *EXAM_SETTINGS, *ASSIGNMENT_SETTINGS)


class ExamKind(StrEnum):
    EXAM = "exam"
    ASSIGNMENT = "assignment"  # built like an exam, and worked like a drill


class Release(StrEnum):
    """When students see something, from the earliest to the latest."""

    AT_ONCE = "at once"
    AFTER_CLOSING = "after closing"
    NEVER = "never"

    def lateness(self) -> int:
        return list(Release).index(self)


class ScoreRule(StrEnum):
    """Which of a student's attempts gives their score."""

    FIRST = "first"
    BEST = "best"
    LAST = "last"


DEFAULT_SCORE_RULE = ScoreRule.BEST


@dataclass(frozen=True)
class Section:
    title: str
    questions: tuple[str, ...]
    topics: tuple[str, ...]
    pick: int
    points: int  # for each question, so that every student's paper is worth the same

    def offers(self, slug: str, topic: str) -> bool:
        return slug in self.questions or any(f"{topic}/".startswith(f"{wanted}/") for wanted in self.topics)


@dataclass(frozen=True)
class Spec:
    kind: ExamKind
    title: str
    description: str
    minutes: int | None
    opens: datetime | None  # as written: `exams.definition.terms` puts them in the course's zone
    closes: datetime | None  # of an assignment, when it is due
    late_credit: int  # in percent
    late_days: int | None
    attempts: int | None
    counted_attempt: ScoreRule
    show_marks: Release | None  # as written: `exams.grades.release_policy` has the defaults
    show_solutions: Release | None
    sections: tuple[Section, ...]
    standard_formulas: bool  # whether a paper's sheet starts with those of its topics
    formula_markdown: str
    formula_sheet: str  # HTML
    refused_formulas: tuple[str, ...]  # why some are shown as code: a stored exam must open all the same
    fields: Mapping[str, Field] = field(compare=False, repr=False)  # which know their lines

    @property
    def is_assignment(self) -> bool:
        return self.kind == ExamKind.ASSIGNMENT

    @property
    def closing_setting(self) -> str:
        """What the file calls `closes`."""
        return "due" if self.is_assignment else "closes"

    @property
    def question_count(self) -> int:
        return sum(section.pick for section in self.sections)

    @property
    def points(self) -> int:
        return sum(section.pick * section.points for section in self.sections)

    def offers(self, slug: str, topic: str) -> bool:
        return any(section.offers(slug, topic) for section in self.sections)

    def names(self, slug: str) -> bool:
        return any(slug in section.questions for section in self.sections)

    @property
    def section_fields(self) -> list[Field]:
        return self.fields["sections"].items("`sections`")


@lru_cache(maxsize=256)
def read_spec(source: str) -> Spec:
    if len(source) > MAX_LENGTH:
        raise Problem(1, f"The file is longer than the limit of {MAX_LENGTH:,} characters.")
    fields = read_yaml(source).record("An exam", ["title", "sections"], OPTIONAL_SETTINGS)
    refusals: list[TooComplex] = []
    spec = Spec(
        kind=_kind(fields),
        title=_text(fields, "title", MAX_TITLE),
        description=_text(fields, "description"),
        minutes=_whole_number(fields, "minutes", MAX_MINUTES) or None,
        opens=_time(fields, "opens"),
        closes=_time(fields, "closes") or _time(fields, "due"),
        late_credit=_whole_number(fields, "late_credit", 100),
        late_days=_whole_number(fields, "late_days", MAX_LATE_DAYS) or None,
        attempts=_whole_number(fields, "attempts", MAX_ATTEMPTS) or None,
        counted_attempt=_score_rule(fields, "counted_attempt"),
        show_marks=_release(fields, "show_marks"),
        show_solutions=_release(fields, "show_solutions"),
        sections=tuple(map(_read_section, fields["sections"].items("`sections`"))),
        standard_formulas=_yes(fields, "standard_formulas"),
        formula_markdown=_text(fields, "formula_sheet"),
        formula_sheet=_render_formula_sheet(fields, refusals),
        refused_formulas=tuple(refusal.reason for refusal in refusals),
        fields=fields,
    )
    if spec.question_count > MAX_QUESTIONS:
        raise Problem(fields["sections"].line, f"An exam can have at most {MAX_QUESTIONS} questions.")
    return spec


def _kind(fields: Mapping[str, Field]) -> ExamKind:
    """Also refuses any setting that this kind has no use for."""
    kind = _text(fields, "kind").lower() or ExamKind.EXAM
    if kind not in list(ExamKind):
        raise Problem(fields["kind"].line, f"`kind` must be one of: {', '.join(ExamKind)}.")
    for name, value in fields.items():
        if kind == ExamKind.EXAM and name in ASSIGNMENT_SETTINGS:
            raise Problem(value.line, f"`{name}` is for a file with `kind: assignment`.")
        if kind == ExamKind.ASSIGNMENT and name in EXAM_SETTINGS:
            raise Problem(value.line, f"An assignment has no `{name}`. It can have `opens` and `due`.")
    if "late_credit" in fields and "due" not in fields:
        raise Problem(fields["late_credit"].line, "Nothing is late without a due date. Give it one.")
    if "late_days" in fields and "late_credit" not in fields:
        raise Problem(fields["late_days"].line, "Say how much credit late work earns in those days.")
    return ExamKind(kind)


def _read_section(section: Field) -> Section:
    fields = section.record("A section", ["points"], ["title", "questions", "topics", "pick"])
    questions, topics = _names(fields, "questions"), _names(fields, "topics")
    if not questions and not topics:
        raise Problem(section.line, "A section needs `questions` or `topics` to draw from.")
    if topics and "pick" not in fields:
        raise Problem(section.line, "A section with `topics` needs `pick`: how many questions to draw.")
    return Section(
        title=_text(fields, "title", MAX_TITLE),
        questions=questions,
        topics=tuple(topic.lower().strip("/") for topic in topics),
        pick=_whole_number(fields, "pick", MAX_QUESTIONS if topics else len(questions)) or len(questions),
        points=_whole_number(fields, "points", MAX_POINTS),
    )


def _checked_text(value: Field, name: str, most: int) -> str:
    text = value.text(f"`{name}`")
    if len(text) > most:
        raise Problem(value.line, f"`{name}` can have at most {most} characters.")
    return text


# Each of these reads the setting called `name`, and gives an empty value if there is none.


def _text(fields: Mapping[str, Field], name: str, most: int = MAX_LENGTH) -> str:
    return _checked_text(fields[name], name, most) if name in fields else ""


def _names(fields: Mapping[str, Field], name: str) -> tuple[str, ...]:
    if name not in fields:
        return ()
    items = fields[name].items(f"`{name}`") if fields[name].is_list else [fields[name]]
    return tuple(dict.fromkeys(_checked_text(item, name, MAX_TITLE) for item in items))


def _whole_number(fields: Mapping[str, Field], name: str, most: int) -> int:
    return fields[name].whole_number(f"`{name}`", most) if name in fields else 0


def _yes(fields: Mapping[str, Field], name: str) -> bool:
    text = _text(fields, name).lower()
    if text not in ("", "yes", "no", "true", "false"):
        raise Problem(fields[name].line, f"`{name}` must be yes or no, not `{text[:40]}`.")
    return text in ("yes", "true")


def _time(fields: Mapping[str, Field], name: str) -> datetime | None:
    text = _text(fields, name)
    if text and not read_time(text):
        wanted = "a date and a time, such as `2027-03-15 09:00`"
        raise Problem(fields[name].line, f"`{name}` must be {wanted}, not `{text[:40]}`.")
    return read_time(text)


def _score_rule(fields: Mapping[str, Field], name: str) -> ScoreRule:
    text = _text(fields, name).lower() or DEFAULT_SCORE_RULE
    if text not in list(ScoreRule):
        raise Problem(fields[name].line, f"`{name}` must be one of: {', '.join(ScoreRule)}.")
    return ScoreRule(text)


def _release(fields: Mapping[str, Field], name: str) -> Release | None:
    text = _text(fields, name).lower()
    if text and text not in list(Release):
        raise Problem(fields[name].line, f"`{name}` must be one of: {', '.join(Release)}.")
    if text == Release.AFTER_CLOSING and "closes" not in fields:
        raise Problem(fields[name].line, "The exam has no closing time to wait for. Give it one.")
    return Release(text) if text else None


def _render_formula_sheet(fields: Mapping[str, Field], refusals: list[TooComplex]) -> str:
    try:
        return render_markdown(_text(fields, "formula_sheet"), refusals=refusals)
    except LatexError as error:
        raise Problem(fields["formula_sheet"].line, f"Bad LaTeX in the formula sheet: {error}") from error
