"""A variant as plain data. Its texts are Markdown when it is drawn, and HTML once it is rendered."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from grading import Form, Key

WRITTEN = "written"


@dataclass(frozen=True)
class Option:
    id: int  # its place in the question file, which is the same in every variant
    text: str
    right: bool
    reason: str


@dataclass(frozen=True)
class Criterion:
    points: int
    text: str


@dataclass(frozen=True)
class Part:
    name: str
    prompt: str
    weight: int
    key: Key | None  # a written answer has a rubric instead
    answer: str = ""  # the key as it is shown to a student
    options: tuple[Option, ...] = ()
    rubric: tuple[Criterion, ...] = ()
    model_answers: tuple[str, ...] = ()

    @property
    def form(self) -> Form | None:
        return self.key.form if self.key else None

    @property
    def kind(self) -> str:
        return self.key.form.kind.value if self.key else WRITTEN

    def choices_in(self, answer: str) -> list[tuple[Option, bool]]:
        """Each option, and whether the answer picks it."""
        return [(option, str(place) in answer.split(",")) for place, option in enumerate(self.options)]

    def converted(self, convert: Callable[[str], str]) -> "Part":
        key = self.key
        if key:
            mistakes = tuple(replace(m, explanation=convert(m.explanation)) for m in key.mistakes)
            key = replace(key, mistakes=mistakes)
        return replace(
            self,
            prompt=convert(self.prompt),
            key=key,
            answer=convert(self.answer),
            options=tuple(replace(o, text=convert(o.text), reason=convert(o.reason)) for o in self.options),
            rubric=tuple(replace(c, text=convert(c.text)) for c in self.rubric),
            model_answers=tuple(map(convert, self.model_answers)),
        )


@dataclass(frozen=True)
class Content:
    seed: int
    parameters: dict[str, Any]
    prompt: str
    parts: tuple[Part, ...]
    solution: str

    @property
    def keys(self) -> dict[str, Key]:
        return {part.name: part.key for part in self.parts if part.key}

    @property
    def fingerprint(self) -> str:
        """Equal for variants that ask the same thing, whatever the order of their choices."""
        asked = [self.prompt, *((p.prompt, sorted(o.text for o in p.options)) for p in self.parts)]
        return hashlib.sha256(repr(asked).encode()).hexdigest()[:24]

    def part(self, name: str) -> Part:
        return {part.name: part for part in self.parts}[name]

    def converted(self, convert: Callable[[str], str]) -> "Content":
        """The same variant with each of its texts passed through `convert`."""
        return replace(
            self,
            prompt=convert(self.prompt),
            parts=tuple(part.converted(convert) for part in self.parts),
            solution=convert(self.solution),
        )
