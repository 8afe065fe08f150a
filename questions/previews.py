"""Draws variants of a text for staff to look at and try. Nothing here is stored."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from string import ascii_lowercase
from typing import Any

from grading import BadKey, Mark, mark_question
from questions.checking.report import rendered
from questions.content import Content, Part
from questions.echo import echo
from questions.format.images import ImageDigests
from questions.format.parameters import Parameter, read_pin
from questions.format.problem import Problem
from questions.format.template import Template, read_template
from questions.sandbox.jobs import DrawMany, DrawOne, Patience
from questions.sandbox.runner import Overran, SandboxFailed, run
from questions.sizes import MAX_KILOBYTES, kilobytes_of

TABLE_ROWS = 20
TABLE_SHARE = 1 / 3  # of a preview's time, after which its table begins no further variant
RENDER_SECONDS = 0.5  # of a web process's time, after which a table of large variants ends early


class Unavailable(Exception):
    """No preview could be drawn, through no fault in the file."""


@dataclass
class TriedPart:
    part: Part
    letter: str
    text: str
    mark: Mark | None

    @property
    def id(self) -> str:
        """Also the name of its field in the preview's form."""
        return f"answer-{self.part.name}"

    @property
    def earned(self) -> Fraction:
        return self.mark.score * self.part.weight if self.mark else Fraction(0)

    @cached_property
    def reading(self) -> str:
        return echo(self.part.form, self.text).reading


@dataclass
class Preview:
    """A preview of a question's text, as far as it could be made before the first problem."""

    template: Template | None = None
    variants: list[Content] = field(default_factory=list)
    tried: list[TriedPart] = field(default_factory=list)
    problem: str = ""
    flaws: list[str] = field(default_factory=list)

    @property
    def size(self) -> str:
        return f"{kilobytes_of(self.variants[0])} kB of the {MAX_KILOBYTES} kB allowed"


def preview_one(
    source: str,
    seed: int,
    pins: Mapping[str, str],
    answers: Mapping[str, str],
    *,
    trusted: bool,
    images: ImageDigests,
    seconds: float,
) -> Preview:
    """Draws one variant. It is shown even if its check fails, so that its author can find the fault."""
    preview = Preview()
    try:
        preview.template = read_template(source)
        parameters = preview.template.parameters
        pinned = {
            name: _read_pin(name, pins[name], parameters[name]) for name in parameters if pins.get(name)
        }
        job = DrawOne(source, seed, pinned, tries=1)
        try:
            _draw(replace(job, verify=True), trusted, images, seconds, preview)
        except Overran:
            raise
        except Problem as problem:
            preview.problem = str(problem)
            _draw(job, trusted, images, seconds, preview)
        preview.tried = _try_answers(preview.variants[0], answers)
    except (Problem, Unavailable, SandboxFailed, BadKey) as error:
        preview.problem = str(error)
    return preview


def preview_many(source: str, *, trusted: bool, images: ImageDigests, seconds: float) -> Preview:
    preview = Preview()
    try:
        preview.template = read_template(source)
        job = DrawMany(source, TABLE_ROWS, is_assessed=False, seconds=seconds * TABLE_SHARE)
        _draw(job, trusted, images, seconds, preview)
    except (Problem, Unavailable, SandboxFailed) as error:
        preview.problem = str(error)
    return preview


def as_typed(value: Any) -> str:
    """A parameter's value, as one would type it to pin it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _draw(
    job: DrawOne | DrawMany, trusted: bool, images: ImageDigests, seconds: float, preview: Preview
) -> None:
    drawn = run(job, trusted=trusted, patience=Patience(wall_per_job=seconds))
    variants, started = [], time.thread_time()
    for each in drawn:
        variants.append(rendered(each.content, job.source, images))
        if time.thread_time() - started > RENDER_SECONDS:
            break
    preview.variants = variants
    preview.flaws = sorted({flaw.description for each in drawn for flaw in each.flaws})


def _read_pin(name: str, text: str, parameter: Parameter) -> Any:
    try:
        return read_pin(text, parameter)
    except Problem as problem:
        raise Unavailable(f"The value pinned for `{name}` cannot be read. {problem.message}") from problem


def _answer_to(part: Part, fields: Mapping[str, str]) -> str:
    """A part has one field, or one for each box, as `name-1`."""
    boxes = part.form.boxes if part.form else ()
    texts = [fields.get(f"{part.name}-{number}", "") for number, _ in enumerate(boxes, 1)]
    return part.joined(texts) if any(texts) else fields.get(part.name, "")


def _try_answers(content: Content, fields: Mapping[str, str]) -> list[TriedPart]:
    answers = {part.name: _answer_to(part, fields) for part in content.parts}
    marks = mark_question(content.keys, answers) if any(answers.values()) else {}
    tried = []
    for letter, part in zip(ascii_lowercase, content.parts, strict=False):
        text = answers[part.name]
        tried.append(TriedPart(part, letter, text, marks.get(part.name) if text.strip() else None))
    return tried
