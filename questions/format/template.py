"""Splits a question file into its settings, its Python block and its prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count, dropwhile, takewhile
from typing import NamedTuple

from questions.format.fields import Field, plain_spaces, read_yaml
from questions.format.parameters import Parameter, read_parameters
from questions.format.problem import Problem
from questions.topics import FORMULAS

HEADING = re.compile(r"## +(.+?)[ #]*")
MODEL_ANSWER = re.compile(r"### +model answer\b.*", re.IGNORECASE)
OR = re.compile(r"### +or[ :#]*", re.IGNORECASE)
BECAUSE = re.compile(r"### +because[ :#]*", re.IGNORECASE)
STEP = r"\d+ +after +(?:nothing|\d+(?:(?:, *|,? +and +)\d+)*)"
ITEM = re.compile(rf"[-*] +\[([ xX]|\d+|{STEP}|<<.+?>>)\] +(.*)")
NO_CODE = "A ```python block must follow the settings, unless every part is a list of choices."
MAX_TITLE = 200
MAX_PARTS = 26
LISTED_SETTINGS = ("title", "topic", "minutes", "not_on_sheet")
MAX_MINUTES = 120
MINUTES_A_PART = 2  # for a question that does not say how long it takes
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

    id: int  # its place among all the items of its part
    box: str
    text: Passage
    reason: Passage

    @property
    def code(self) -> str:
        """The Python in its box, if that is computed."""
        return self.box[2:-2] if self.box.startswith("<<") else ""


@dataclass(frozen=True)
class PartSection:
    """What stands under one part's heading."""

    line: int
    prompt: Passage
    items: list[ListItem]
    model_answers: list[Passage]
    reasons: list[ListItem] = field(default_factory=list)  # the items under `### Because`
    others: list["PartSection"] = field(default_factory=list)  # one under each `### Or`

    @property
    def versions(self) -> list["PartSection"]:
        """A variant asks one of these."""
        return [self, *self.others]

    @property
    def all_items(self) -> list[ListItem]:
        return [item for version in self.versions for item in version.items + version.reasons]


@dataclass(frozen=True)
class Template:
    title: str
    topic: str
    minutes: int
    not_on_sheet: list[str]  # ids of formulas
    caveats: list[str]  # for an instructor to read before it is published
    parameters: dict[str, Parameter] = field(repr=False)
    code: Passage  # empty if there is no block
    prompt: Passage
    sections: dict[str, PartSection]
    solution: Passage

    @property
    def listing(self) -> dict[str, object]:
        """What the bank keeps with the question, to list and choose it without reading its text."""
        return {name: getattr(self, name) for name in LISTED_SETTINGS}


def read_template(source: str) -> Template:
    lines = [Line(number, text.rstrip()) for number, text in enumerate(plain_spaces(source).split("\n"), 1)]
    settings, lines = _cut_block(lines, "---", "---")
    if settings is None:
        raise Problem(1, "A question starts with its settings between `---` lines.")
    no_code = Passage(lines[0].number if lines else 1, "")
    code, lines = _cut_block(lines, "```(python3?|py)", "```")

    optional = ["topic", "minutes", "not_on_sheet", "caveats", "parameters"]
    fields = read_yaml(settings.text, settings.line).record("A question", ["title"], optional)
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
    if code is None:
        if not sections or not all(section.items for section in sections.values()):
            raise Problem(no_code.line, NO_CODE)
        code = no_code
    if len(sections) > MAX_PARTS:
        raise Problem(code.line, f"A question can have at most {MAX_PARTS} parts.")

    return Template(
        title=title,
        topic=topic,
        minutes=_minutes(fields.get("minutes"), len(sections)),
        not_on_sheet=_formulas(fields["not_on_sheet"]) if "not_on_sheet" in fields else [],
        caveats=_texts(fields["caveats"], "`caveats`") if "caveats" in fields else [],
        parameters=read_parameters(fields["parameters"]) if "parameters" in fields else {},
        code=code,
        prompt=_passage(introduction),
        sections=sections,
        solution=solution or _passage([]),
    )


def _minutes(setting: Field | None, parts: int) -> int:
    if setting:
        return setting.whole_number("`minutes`", MAX_MINUTES)
    return MINUTES_A_PART * max(parts, 1)


def _texts(setting: Field, what: str) -> list[str]:
    """One, or a list."""
    items = setting.items(what) if setting.is_list else [setting]
    return [item.text(what) for item in items]


def _formulas(setting: Field) -> list[str]:
    names = _texts(setting, "`not_on_sheet`")
    for name in names:
        if name not in FORMULAS:
            raise Problem(setting.line, f"There is no formula `{name}`. There are: {', '.join(FORMULAS)}.")
    return names


def _cut_block(lines: list[Line], opening: str, closing: str) -> tuple[Passage | None, list[Line]]:
    """The first fenced block, if there is one, and the lines around it."""
    start = next((i for i, line in enumerate(lines) if re.fullmatch(opening, line.text, re.IGNORECASE)), None)
    if start is None or (opening == closing and any(line.text for line in lines[:start])):
        return None, lines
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
    (_, prompt), *_ = _split_at(ITEM, question)  # in which `### Or` is an ordinary heading
    (_, first), *others = _split_at(OR, question[len(prompt) :])
    ids = count()
    return replace(
        _read_version(heading, prompt + first, ids),
        model_answers=[_passage(body) for _, body in answers],
        others=[_read_version(line, body, ids) for line, body in others],
    )


def _read_version(heading: Line, lines: list[Line], ids: Iterator[int]) -> PartSection:
    (_, prompt), *_ = _split_at(ITEM, lines)
    (_, listed), *because = _split_at(BECAUSE, lines[len(prompt) :])
    if len(because) > 1:
        raise Problem(
            because[1][0].number, "`### Because` is there twice. Start another claim with `### Or`."
        )
    items = _read_items(listed, ids)
    reasons = _read_items(because[0][1], ids) if because else []
    return PartSection(heading.number, _passage(prompt), items, [], reasons)


def _read_items(lines: list[Line], ids: Iterator[int]) -> list[ListItem]:
    (_, before), *items = _split_at(ITEM, lines)
    if (stray := _passage(before)).text:
        raise Problem(stray.line, "Only reasons, such as `- [x] text`, can stand under `### Because`.")
    return [_read_item(next(ids), first, rest) for first, rest in items]


def _read_item(place: int, first: Line, rest: list[Line]) -> ListItem:
    box, text = ITEM.findall(first.text)[0]
    for line in rest:
        if line.text and not line.text[0].isspace():
            raise Problem(
                line.number, "Indent this line to continue the item above, or move it above the list."
            )
    rest = [Line(number, text.strip()) for number, text in rest]
    more = list(takewhile(lambda line: not line.text.startswith(">"), rest))
    reason = [Line(number, text.removeprefix(">").strip()) for number, text in rest[len(more) :]]
    return ListItem(place, box, _passage([Line(first.number, text), *more]), _passage(reason))
