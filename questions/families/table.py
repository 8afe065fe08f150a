"""A table to fill in, or a matrix by entry. It is declared with sympy, in `questions.drawing.table`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from msgspec import structs

from grading import Form, Key, Kind, Mistake, has_default_tolerance, is_stricter, precision_asked
from grading.families import table
from questions.families.base import BasePart, Convert, Fault, KeyedPart
from questions.symbols import Symbol, symbols_for

PARAGRAPH = re.compile("</?p>")


@dataclass(frozen=True)
class Cell:
    """A cell as a page draws it."""

    html: str  # what it shows; for a box, its key
    row: int
    column: int
    is_heading: bool = False
    number: int = 0  # of its box, from 1. A cell that is given has none
    typed: str = ""
    headings: tuple["Cell", ...] = ()  # of a box's row and column


class TablePart(KeyedPart, frozen=True, tag="table"):
    kinds = table.KINDS

    grid: tuple[tuple[str | None, ...], ...]  # by row, with None for each box
    answers: tuple[str, ...]  # the key of each box as it is shown to a student
    is_matrix: bool = False

    @property
    def offered(self) -> list[str]:
        boxes = (f"[box {number}]" for number in range(1, len(self.answers) + 1))
        return [" | ".join(next(boxes) if cell is None else cell for cell in row) for row in self.grid]

    @property
    def has_header(self) -> bool:
        return len(self.grid) > 1 and None not in self.grid[0]

    @property
    def has_long_answers(self) -> bool:
        return any(box.kind != Kind.NUMBER for box in self.form.boxes)

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        """Those of any box, with the variables first."""
        boxes = sorted(self.form.boxes, key=lambda box: -len(box.variables))
        return tuple(dict.fromkeys(symbol for box in boxes for symbol in symbols_for(box)))

    @property
    def precision_asked(self) -> str:
        return table.by_box(precision_asked, self.form)

    @property
    def follows_the_rounding_rule(self) -> bool:
        return any(map(has_default_tolerance, self.form.boxes))

    @property
    def short_key(self) -> str:
        return "; ".join(PARAGRAPH.sub("", answer) for answer in self.answers)

    @property
    def mistakes_in_brief(self) -> list[Mistake]:
        """Without the boxes that each leaves empty."""
        return [replace(each, reference=each.reference.strip("; ")) for each in self.mistakes]

    @property
    def maths_keys(self) -> dict[str, Key]:
        return {box_name(self.name, place): box for place, box in enumerate(self.key.boxes)}

    def with_maths_keys(self, keys: Mapping[str, Key]) -> Self:
        boxes = [keys.get(name, box) for name, box in self.maths_keys.items()]
        return structs.replace(self, key=key_of(boxes, self.mistakes))

    def converted(self, convert: Convert) -> Self:
        grid = tuple(tuple(cell and convert(cell) for cell in row) for row in self.grid)
        return structs.replace(
            super().converted(convert), grid=grid, answers=tuple(map(convert, self.answers))
        )

    def rows(self, text: str) -> list[list[Cell]]:
        boxes = enumerate(zip(self.answers, table.texts_in(text, len(self.answers)), strict=False), 1)
        has_row_headings = all(row[0] is not None for row in self.grid)
        cells: dict[tuple[int, int], Cell] = {}
        for row, givens in enumerate(self.grid):
            for column, given in enumerate(givens):
                if given is None:
                    number, (answer, typed) = next(boxes)
                    outer = (cells.get((row, 0)), cells.get((0, column)))
                    headings = tuple(cell for cell in outer if cell and cell.is_heading)
                    cells[row, column] = Cell(answer, row, column, False, number, typed, headings)
                else:
                    is_outer = (row == 0 and self.has_header) or (column == 0 and has_row_headings)
                    cells[row, column] = Cell(given, row, column, is_heading=is_outer and bool(given))
        return [[cell for cell in cells.values() if cell.row == row] for row in range(len(self.grid))]

    def joined(self, texts: Sequence[str]) -> str:
        return table.as_text(texts)

    def faults_in(self, text: str, met: Sequence[int]) -> Iterator[Fault]:
        for cell in chain.from_iterable(self.rows(text)):
            if cell.typed.strip() and cell.number - 1 not in met:
                where = ", ".join(PARAGRAPH.sub("", heading.html) for heading in cell.headings)
                yield Fault(cell.number, f"They got box {cell.number} wrong", where and f"({where})")

    def input_lines(self) -> list[str]:
        return [*self.offered, f"({self.hint} Put semicolons between the boxes.)"]

    def winning_guesses(self) -> list[str]:
        return [] if any(box.variables for box in self.form.boxes) else [f"`{self.reference}`"]

    def asks_the_same_as(self, old: BasePart) -> bool:
        if not isinstance(old, TablePart) or (self.prompt, self.grid) != (old.prompt, old.grid):
            return False
        return all(
            set(box.without) == set(seen.without) and not is_stricter(box, seen)
            for box, seen in zip(self.form.boxes, old.form.boxes, strict=True)
        )

    @property
    def right_answer(self) -> object:
        return self.reference

    def carries_like(self, other: BasePart) -> bool:
        return isinstance(other, TablePart) and other._layout == self._layout

    def fitted_to(self, old: BasePart) -> Self | None:
        if not isinstance(old, TablePart) or old._layout != self._layout:
            return None
        return structs.replace(self, grid=old.grid)

    @property
    def _layout(self) -> list[list[bool]]:
        return [[cell is None for cell in row] for row in self.grid]

    def following_only(self, earlier: Collection[str]) -> Self:
        stranded = {
            name: box
            for name, box in self.maths_keys.items()
            if not set(box.uses) <= {*earlier, table.OWN_TABLE}
        }
        return self.with_maths_keys(
            {name: replace(box, carried=None, uses=(), sources=()) for name, box in stranded.items()}
        )


def box_name(part: str, place: int) -> str:
    return f"{part}, box {place + 1}"


def key_of(boxes: Sequence[Key], mistakes: Sequence[Mistake]) -> Key:
    return Key(
        Form(Kind.TABLE, boxes=tuple(box.form for box in boxes)),
        table.as_text(box.reference for box in boxes),
        tuple(mistakes),
        uses=tuple(dict.fromkeys(name for box in boxes for name in box.uses if name != table.OWN_TABLE)),
        boxes=tuple(boxes),
    )
