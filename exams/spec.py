"""Reads an exam's YAML file."""

from dataclasses import dataclass
from functools import lru_cache

from math_core import LatexError

from questions.format.fields import Field, read_yaml
from questions.format.problem import Problem
from questions.markup import render_markdown

MAX_QUESTIONS = 100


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
    title: str
    description: str
    minutes: int | None
    sections: tuple[Section, ...]
    formula_sheet: str  # HTML

    @property
    def question_count(self) -> int:
        return sum(section.pick for section in self.sections)

    @property
    def points(self) -> int:
        return sum(section.pick * section.points for section in self.sections)


@lru_cache(maxsize=256)
def read_spec(source: str) -> Spec:
    fields = read_yaml(source).record(
        "An exam", ["title", "sections"], ["description", "minutes", "formula_sheet"]
    )
    spec = Spec(
        title=fields["title"].text("`title`")[:200],
        description=fields["description"].text("`description`") if "description" in fields else "",
        minutes=_whole_number(fields["minutes"], "`minutes`", 24 * 60) if "minutes" in fields else None,
        sections=tuple(map(_read_section, fields["sections"].items("`sections`"))),
        formula_sheet=_read_formula_sheet(fields["formula_sheet"]) if "formula_sheet" in fields else "",
    )
    if spec.question_count > MAX_QUESTIONS:
        raise Problem(fields["sections"].line, f"An exam can have at most {MAX_QUESTIONS} questions.")
    return spec


def _read_section(field: Field) -> Section:
    fields = field.record("A section", ["points"], ["title", "questions", "topics", "pick"])
    questions, topics = (
        _names(fields[name], f"`{name}`") if name in fields else () for name in ("questions", "topics")
    )
    if not questions and not topics:
        raise Problem(field.line, "A section needs `questions` or `topics` to draw from.")
    if topics and "pick" not in fields:
        raise Problem(field.line, "A section with `topics` needs `pick`: how many questions to draw.")
    return Section(
        title=fields["title"].text("`title`")[:200] if "title" in fields else "",
        questions=questions,
        topics=tuple(topic.lower().strip("/") for topic in topics),
        pick=_whole_number(fields["pick"], "`pick`", MAX_QUESTIONS if topics else len(questions))
        if "pick" in fields
        else len(questions),
        points=_whole_number(fields["points"], "`points`", 1000),
    )


def _names(field: Field, what: str) -> tuple[str, ...]:
    items = field.items(what) if field.is_list else [field]
    return tuple(dict.fromkeys(item.text(what) for item in items))


def _whole_number(field: Field, what: str, most: int) -> int:
    text = field.text(what)
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise Problem(field.line, f"{what} must be a whole number from 1 to {most}, not `{text[:40]}`.")
    return int(text)


def _read_formula_sheet(field: Field) -> str:
    try:
        return render_markdown(field.text("`formula_sheet`"))
    except LatexError as error:
        raise Problem(field.line, f"Bad LaTeX in the formula sheet: {error}") from error
