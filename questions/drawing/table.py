"""Declares a table to fill in. Each of its boxes is declared, built and checked as a typed part is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
import sympy

from grading import Key, Kind, Mistake, Unreadable, Verdict, mark, read
from grading.families.table import OWN_TABLE, as_text
from questions.checking.evidence import Evidence
from questions.drawing.code import blamed_on
from questions.drawing.findings import Estimate
from questions.drawing.maths import MathsDeclaration, MistakeDeclaration
from questions.drawing.notation import write_answer
from questions.families.declaration import Declaration, PartBuilder
from questions.families.maths import MathsPart
from questions.families.table import TablePart, box_name, key_of
from questions.format.problem import Problem
from questions.format.template import MAX_NAME, PartSection, Passage

MOST_BOXES = 40


@dataclass(eq=False)
class TableDeclaration(Declaration):
    """What `fill_in(...)` declares. A matrix by entry also has an `answer`, and mistakes of its own."""

    rows: list[list[Any]]
    mistakes: Sequence[MistakeDeclaration | None] = ()

    @property
    def boxes(self) -> list[MathsDeclaration]:
        return [cell for row in self.rows for cell in row if _is_a_box(cell)]

    @property
    def givens(self) -> list[Any]:
        return [cell for row in self.rows for cell in row if not _is_a_box(cell)]

    def maths(self, name: str) -> dict[str, Declaration]:
        return {box_name(name, place): box for place, box in enumerate(self.boxes)}

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> TablePart:
        prompt, no_text = builder.ask(section.prompt), replace(section, prompt=Passage(section.line, ""))
        grid = tuple(
            tuple(None if _is_a_box(cell) else builder.show(cell, self.line) for cell in row)
            for row in self.rows
        )
        boxes = [box.build(box_name(name, place), no_text, builder) for place, box in enumerate(self.boxes)]
        keys = [_within(name, box.key) for box in boxes]
        key = key_of([_without_explanations(key) for key in keys], ())
        key = replace(key, mistakes=(*self._whole_mistakes(key, builder), *_mistakes_by_box(keys)))
        answers = tuple(box.answer for box in boxes)
        return TablePart(name, prompt, self.weight, key, grid, answers, is_matrix=self.answer is not None)

    def is_computed(self, section: PartSection) -> bool:
        return True

    def all_evidence(
        self, part: TablePart, section: PartSection, builder: PartBuilder, found: Any, seed: int
    ) -> list[Evidence]:
        values = list(_flattened(found))
        if len(values) != len(self.boxes):
            wanted = f"one value for each of its {len(self.boxes)} boxes, row by row"
            raise TypeError(f"for `{part.name}`, return {wanted}, and not {len(values)}")
        return [
            box.evidence(MathsPart(name, "", 1, key), section, builder, value, seed)
            for box, (name, key), value in zip(self.boxes, part.maths_keys.items(), values, strict=True)
        ]

    def _whole_mistakes(self, key: Key, builder: PartBuilder) -> Iterator[Mistake]:
        for place, declared in enumerate(self.mistakes, start=1):
            if declared is None:
                continue
            value = builder.value(declared.value)
            is_unreal = value.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.I)
            if is_unreal or not value.is_Matrix or not _fit_the_same_boxes(value, self.answer):
                continue  # nobody can make this mistake in these boxes
            with blamed_on(declared.line):
                reference = as_text(write_answer(Kind.NUMBER, entry, {}) for entry in value)
            try:
                read(reference, key.form)
            except Unreadable as error:
                raise Problem(declared.line, f"No student could type this mistake. {error}") from error
            if mark(reference, key).verdict == Verdict.CORRECT:
                builder.reject(declared.line, "this mistake earns the mark")
            else:
                explanation = builder.explain(Passage(declared.line, declared.explanation))
                yield Mistake(declared.name or f"mistake {place}", reference, explanation)


def fill_in(rows: Sequence[Sequence[Any]]) -> TableDeclaration:
    table = TableDeclaration([list(row) for row in rows])
    if len({len(row) for row in rows}) > 1:
        raise ValueError('every row needs the same number of cells; write "" for an empty one')
    if not 1 <= len(table.boxes) <= MOST_BOXES:
        raise ValueError(f"a table needs from 1 to {MOST_BOXES} boxes, each written as blank(key)")
    if len(set(table.boxes)) < len(table.boxes):
        raise ValueError("one blank() stands in two cells; write one for each")
    return table


def _is_a_box(cell: Any) -> bool:
    return isinstance(cell, MathsDeclaration) and cell.is_a_box


def _fit_the_same_boxes(one: Any, other: Any) -> bool:
    """A row and a column do, as they are typed alike."""
    return bool(one.shape == other.shape or (1 in other.shape and one.T.shape == other.shape))


def _within(name: str, key: Key) -> Key:
    """A box may follow on from others of its own table, which the grader knows by another name."""
    sources = (replace(each, part=OWN_TABLE) if each.part == name else each for each in key.sources)
    uses = (OWN_TABLE if used == name else used for used in key.uses)
    return replace(key, uses=tuple(uses), sources=tuple(sources))


def _without_explanations(key: Key) -> Key:
    """The table has the words. A box keeps its mistakes so that rounding cannot make one earn the mark."""
    return replace(key, mistakes=tuple(replace(each, explanation="") for each in key.mistakes))


def _mistakes_by_box(keys: Sequence[Key]) -> Iterator[Mistake]:
    for place, key in enumerate(keys):
        for each in key.mistakes:
            reference = as_text([""] * place + [each.reference])
            label = f"Box {place + 1}"
            yield Mistake(f"{label}, {each.name}"[:MAX_NAME], reference, f"{label}: {each.explanation}")


def _flattened(found: Any) -> Iterator[Any]:
    """What `verify` found for each box, however it is grouped in rows or arrays."""
    if isinstance(found, Estimate):
        yield from (Estimate(found.mean[at], found.standard_error[at]) for at in np.ndindex(found.mean.shape))
    elif isinstance(found, list | tuple | sympy.MatrixBase) or np.ndim(found):
        yield from chain.from_iterable(map(_flattened, found))
    else:
        yield found
