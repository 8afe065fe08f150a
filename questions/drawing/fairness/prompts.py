"""What a variant's prompts show, as values that can be compared between two runs of its block."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from numbers import Number
from typing import Any

import numpy as np
import sympy

from questions.drawing.code import compiled
from questions.drawing.graphs.declaration import Graph
from questions.drawing.vocabulary import PromptTable
from questions.families.declaration import Declaration
from questions.format.template import Passage, Template
from questions.spans import PLACEHOLDER


@dataclass(frozen=True)
class Given:
    """One value that a prompt shows. A list, a table or a plot is many."""

    value: Any
    style: str
    line: int
    first_part: int  # the place of the first part whose student has read it
    roundings: list[tuple[Any, Any]] = field(default_factory=list, compare=False)  # made by its placeholder


class Sketch:
    """Stands in for a plot. It notes what is drawn on it, and draws nothing."""

    def __init__(self, *args: Any, **options: Any) -> None:
        self.drawn = [args, list(options.values())]

    def __call__(self, *args: Any, **options: Any) -> "Sketch":
        self.drawn += [args, list(options.values())]
        return self

    def __getattr__(self, name: str) -> "Sketch":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __getitem__(self, index: Any) -> "Sketch":
        return self

    def __iter__(self) -> Iterator["Sketch"]:
        return iter([self])


@dataclass(frozen=True)
class Prompts:
    names: dict[str, Any]
    resolve: Callable[[Any], Any]  # replaces parts by their true keys
    history: list[tuple[Any, Any]]  # of the block's `Rounder`

    def givens(self, template: Template, parts: Sequence[Declaration]) -> list[Given]:
        givens = list(self._in_passage(template.prompt, 0))
        for place, (section, part) in enumerate(zip(template.sections.values(), parts, strict=True)):
            givens += self._in_passage(section.prompt, place)
            for value in self._flattened(part.givens):
                givens.append(Given(value, "", part.line, place))
                if isinstance(value, str):
                    givens += self._in_passage(Passage(part.line, value), place)
        return givens

    def _in_passage(self, passage: Passage, place: int) -> Iterator[Given]:
        for found in PLACEHOLDER.finditer(passage.text):
            line = passage.line_at(found.start())
            earlier = len(self.history)
            shown = eval(compiled(found["code"].strip(), line, "eval"), self.names)
            roundings = self.history[earlier:]
            for value in self._flattened(shown):
                yield Given(value, found["style"] or "", line, place, roundings)
                if isinstance(value, str):
                    yield from self._in_passage(Passage(line, value), place)

    def _flattened(self, value: Any) -> Iterator[Any]:
        if isinstance(value, PromptTable):
            value = value.rows
        if isinstance(value, Graph):
            value = value.labels
        if isinstance(value, Sketch):
            value = [each for each in value.drawn if each]
        value = self.resolve(value)
        if isinstance(value, np.ndarray):
            yield from value.ravel().tolist()
        elif isinstance(value, list | tuple | range | set | sympy.MatrixBase):
            for item in value:
                if not isinstance(item, Sketch):
                    yield from self._flattened(item)
        elif isinstance(value, str | Number | sympy.Basic):
            yield value
