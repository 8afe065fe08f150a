"""Splits a question file into its settings, its Python block and its prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, takewhile
from typing import NamedTuple

from questions.format.fields import plain_spaces, read_yaml
from questions.format.parameters import Parameter, read_parameters
from questions.format.problem import Problem

HEADING = re.compile(r"## +(.+?)[ #]*")
MODEL_ANSWER = re.compile(r"### +model answer\b.*", re.IGNORECASE)
ITEM = re.compile(r"[-*] +\[([ xX]|\d+|<<.+?>>)\] +(.*)")
MAX_TITLE = 200
MAX_PARTS = 26
MAX_NAME = 100  # of a part or a mistake, which answers and grades store


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Passage:
    """Some of the file's text, and the line that it starts on."""

    line: int
    text: str
    # The number of each of its lines, which jump where it surrounds the code. Text that code made has none.
    numbers: tuple[int, ...] = ()

    def line_at(self, index: int) -> int:
        if not self.numbers:
            return self.line
        row = self.text.count("\n", 0, index)
        return self.numbers[min(row, len(self.numbers) - 1)]  # a placeholder may have added rows

    def cut(self, start: int, end: int | None = None) -> "Passage":
        text, first = self.text[start:end], self.text.count("\n", 0, start)
        return Passage(self.line_at(start), text, self.numbers[first : first + text.count("\n") + 1])


@dataclass(frozen=True)
class ListItem:
    """A choice such as `- [x] text`, or a rubric's criterion such as `- [2] text`."""

    box: str
    text: Passage
    reason: Passage


@dataclass(frozen=True)
class PartSection:
    """What stands under one part's heading."""

    line: int
    prompt: Passage
    items: list[ListItem]
    model_answers: list[Passage]


@dataclass(frozen=True)
class Template:
    title: str
    topic: str
    parameters: dict[str, Parameter] = field(repr=False)
    code: Passage
    prompt: Passage
    sections: dict[str, PartSection]
    solution: Passage


def read_template(source: str) -> Template:
    lines = [Line(number, text.rstrip()) for number, text in enumerate(plain_spaces(source).split("\n"), 1)]
    settings, lines = _cut_block(
        lines, "---", "---", "A question starts with its settings between `---` lines."
    )
    code, lines = _cut_block(lines, "```(python3?|py)", "```", "A ```python block must follow the settings.")

    fields = read_yaml(settings.text, settings.line).record("A question", ["title"], ["topic", "parameters"])
    title = fields["title"].text("`title`")
    topic = fields["topic"].text("`topic`").lower().strip("/") if "topic" in fields else "other"
    for name, text in ("title", title), ("topic", topic):
        if len(text) > MAX_TITLE:
            raise Problem(fields[name].line, f"A title or a topic can have at most {MAX_TITLE} characters.")

    (_, introduction), *headed = _split_at(HEADING, lines)
    sections: dict[str, PartSection] = {}
    solution = None
    for heading, body in headed:
        name = heading.text.strip("# `")
        if name in sections or (name.lower() == "solution" and solution):
            raise Problem(heading.number, f"The heading `## {name}` is there twice.")
        if len(name) > MAX_NAME:
            raise Problem(heading.number, f"A part's name can have at most {MAX_NAME} characters.")
        if name.lower() == "solution":
            solution = _passage(body)
        else:
            sections[name] = _read_section(heading, body)
    if len(sections) > MAX_PARTS:
        raise Problem(code.line, f"A question can have at most {MAX_PARTS} parts.")

    return Template(
        title=title,
        topic=topic,
        parameters=read_parameters(fields["parameters"]) if "parameters" in fields else {},
        code=code,
        prompt=_passage(introduction),
        sections=sections,
        solution=solution or _passage([]),
    )


def _cut_block(lines: list[Line], opening: str, closing: str, missing: str) -> tuple[Passage, list[Line]]:
    """The first fenced block, and the lines around it."""
    start = next((i for i, line in enumerate(lines) if re.fullmatch(opening, line.text, re.IGNORECASE)), None)
    if start is None or (opening == closing and any(line.text for line in lines[:start])):
        raise Problem(lines[0].number if lines else 1, missing)
    inside = list(takewhile(lambda line: line.text != closing, lines[start + 1 :]))
    end = start + len(inside) + 1
    if end == len(lines):
        raise Problem(lines[start].number, f"This block is never closed with `{closing}`.")
    block = Passage(lines[start].number + 1, "\n".join(line.text for line in inside))
    return block, lines[:start] + lines[end + 1 :]


def _split_at(pattern: re.Pattern[str], lines: list[Line]) -> Iterator[tuple[Line, list[Line]]]:
    """Each line that matches, outside code fences, with the lines under it. What precedes comes first."""
    head, body, fenced = Line(0, ""), list[Line](), False
    for line in lines:
        fenced ^= line.text.startswith("```")
        if not fenced and pattern.fullmatch(line.text):
            yield head, body
            head, body = line, []
        else:
            body.append(line)
    yield head, body


def _passage(lines: list[Line]) -> Passage:
    lines = list(dropwhile(lambda line: not line.text, lines))
    text = "\n".join(line.text for line in lines).rstrip()
    return Passage(lines[0].number if lines else 1, text, tuple(line.number for line in lines))


def _read_section(heading: Line, lines: list[Line]) -> PartSection:
    (_, question), *answers = _split_at(MODEL_ANSWER, lines)
    (_, prompt), *items = _split_at(ITEM, question)
    return PartSection(
        line=heading.number,
        prompt=_passage(prompt),
        items=[_read_item(first, rest) for first, rest in items],
        model_answers=[_passage(body) for _, body in answers],
    )


def _read_item(first: Line, rest: list[Line]) -> ListItem:
    box, text = ITEM.findall(first.text)[0]
    for line in rest:
        if line.text and not line.text[0].isspace():
            raise Problem(
                line.number, "Indent this line to continue the item above, or move it above the list."
            )
    rest = [Line(number, text.strip()) for number, text in rest]
    more = list(takewhile(lambda line: not line.text.startswith(">"), rest))
    reason = [Line(number, text.removeprefix(">").strip()) for number, text in rest[len(more) :]]
    return ListItem(box, _passage([Line(first.number, text), *more]), _passage(reason))
