"""Writes the whole file: its settings, its code, its prompt, its parts and its solution."""

import re
from collections.abc import Sequence
from math import gcd

from questions.format.template import MAX_PARTS, Template, read_template
from questions.importers.model import Choices, Essay, ForeignQuestion, Numeric, Pairs, Part, Phrase, Steps
from questions.importers.remarks import Remarks, Unconvertible, one_line
from questions.importers.text.prose import blank, labelled
from questions.importers.writer import lists, numbers
from questions.importers.writer.code import Program
from questions.importers.writer.section import Section

MOST_POINTS = 100
PLAIN_IN_YAML = re.compile(r"[^\W_][^:#]*")


def write(question: ForeignQuestion, title: str, topic: str) -> tuple[str, Template]:
    """The text, and what it reads as without its parameters, which are slow to read and all our own."""
    parts = question.parts
    if not 0 < len(parts) <= MAX_PARTS:
        raise Unconvertible(f"It has {len(parts)} blanks, and a question needs from 1 to {MAX_PARTS}.")
    _name_the_blanks(question)
    _drop_unsafe_rows(question)
    names = ["answer"] if len(parts) == 1 else [f"blank{number}" for number in range(1, len(parts) + 1)]
    sections = {name: _section(part, question) for name, part in zip(names, parts, strict=True)}
    for section, points in zip(sections.values(), _points(question), strict=True):
        if points != 1:
            section.arguments.append(f"points={points}")
            section.is_inferred = False
        if question.dataset.shown and section.function != "number":
            section.is_a_fact = True  # nothing checks the choices that it works out
    program = Program(sections, question.dataset, parts[0].stored_in if isinstance(parts[0], Numeric) else "")

    code = program.code()
    settings = ["---", *_settings(title, topic, question.remarks)]
    head = "\n".join(["---", *(["```python", code, "```"] if code else []), question.prompt])
    bodies = [_body(name, part, sections[name]) for name, part in zip(names, parts, strict=True)]
    rest = "\n\n".join([head.strip(), *bodies, *_solution(question, list(sections.values()))]) + "\n"

    template = read_template("\n".join([*settings, rest]))
    counts = {name: len(section.all_items) for name, section in template.sections.items()}
    if template.code.text != code or counts != {name: len(each.items) for name, each in sections.items()}:
        raise Unconvertible("Some of its text would be read as a part of the file's own layout.")
    return "\n".join([*settings, *program.parameters(), rest]), template


def _name_the_blanks(question: ForeignQuestion) -> None:
    """A lone blank at the end of the prompt needs no name, since its box comes next."""
    if len(question.parts) == 1:
        question.prompt = question.prompt.removesuffix(blank(1).in_prose).rstrip()
        return
    for number, part in enumerate(question.parts, 1):
        part.prompt = f"Blank {number}"


def _drop_unsafe_rows(question: ForeignQuestion) -> None:
    dataset = question.dataset
    keys = [
        a.formula for part in question.parts if isinstance(part, Numeric) for a in part.answers if a.is_right
    ]
    dropped = sum(
        dataset.keep(dataset.are_as_at_home(each)) for each in dict.fromkeys([*keys, *dataset.shown])
    )
    if not dataset.rows:
        raise Unconvertible("One of its formulas has no value, or one that depends on the error of floats.")
    if dropped:
        question.remarks.note(
            f"Sets of values left out: {dropped}. A formula has no value for them, or one that depends on "
            "the error of floats."
        )


def _section(part: Part, question: ForeignQuestion) -> Section:
    remarks = question.remarks
    match part:
        case Numeric():
            return numbers.number(part, question.dataset, remarks)
        case Choices():
            return lists.choices(part, question.dataset, remarks)
        case Phrase():
            return lists.phrase(part, remarks)
        case Pairs():
            return lists.pairs(part, remarks)
        case Steps():
            return lists.steps(part, remarks)
        case Essay():
            return lists.essay(part, remarks)
    raise TypeError(part)


def _points(question: ForeignQuestion) -> list[int]:
    """Its own, if they divide into whole numbers. Otherwise, any in the right proportion."""
    weights = [part.weight for part in question.parts]
    shares = [question.points * weight / (sum(weights) or 1) for weight in weights]
    if all(share.is_integer() and 1 <= share <= MOST_POINTS for share in shares):
        return list(map(int, shares))
    if len(weights) == 1:
        question.remarks.note(f"It was worth {question.points:g} points. An exam says what it is worth here.")
        return [1]
    divisor = (gcd(*weights) or 1) if max(weights) > MOST_POINTS else 1
    points = [min(max(weight // divisor, 1), MOST_POINTS) for weight in weights]
    if [each * divisor for each in points] != weights:
        question.remarks.caveat(f"Its blanks had the weights {weights}. Here they have {points}.")
    return points


def _settings(title: str, topic: str, remarks: Remarks) -> list[str]:
    lines = [f"title: {_scalar(title)}"]
    if topic:
        lines.append(f"topic: {_scalar(topic)}")
    if remarks.caveats:
        lines += ["caveats:", *(f"  - {_scalar(caveat)}" for caveat in remarks.caveats)]
    return lines


def _scalar(text: str) -> str:
    text = one_line(text)
    return text if PLAIN_IN_YAML.fullmatch(text) else "'{}'".format(text.replace("'", "''"))


def _body(name: str, part: Part, section: Section) -> str:
    model_answer = section.model_answer and f"### Model answer\n{section.model_answer}"
    blocks = filter(None, [part.prompt, "\n".join(section.items), model_answer])
    return (f"## {name}\n" + "\n\n".join(blocks)).strip()


def _solution(question: ForeignQuestion, sections: Sequence[Section]) -> list[str]:
    """Feedback that has no place beside an answer comes last."""
    paragraphs = list(question.solution)
    for part, section in zip(question.parts, sections, strict=True):
        for outcome, texts in ("right", section.if_right), ("wrong", [*section.if_wrong, part.if_wrong]):
            label = f"If {part.prompt.lower()} was" if len(sections) > 1 else "If you were"
            paragraphs += [labelled(f"{label} {outcome}", text) for text in texts if text]
    text = "\n\n".join(dict.fromkeys(filter(None, paragraphs)))
    return [f"## Solution\n{text}"] if text else []
