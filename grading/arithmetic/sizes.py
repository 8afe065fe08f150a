"""The size of a value: a number, a vector or a matrix."""

from collections.abc import Iterable
from typing import NamedTuple

Side = int | str  # a length, or the name of the variable that holds it

_TYPICAL_SIDE = 4


class Shape(NamedTuple):
    rows: Side
    columns: Side

    def __str__(self) -> str:
        if self in (SCALAR, ANY_SQUARE):
            return "a number" if self == SCALAR else "a multiple of I"
        if self.is_vector:
            return f"a {'column' if self.columns == 1 else 'row'} of {self.length}"
        return f"a {self.rows}×{self.columns} matrix"

    @property
    def is_vector(self) -> bool:
        return (self.rows == 1) != (self.columns == 1) and self.rows != 0

    @property
    def is_column(self) -> bool:
        return self.is_vector and self.columns == 1

    @property
    def is_square(self) -> bool:
        return self.rows == self.columns and not self.is_like_a_number

    @property
    def is_like_a_number(self) -> bool:
        """Whether its value is computed as one number."""
        return self in (SCALAR, ANY_SQUARE)

    @property
    def length(self) -> Side:
        """Of a vector."""
        return self.rows if self.columns == 1 else self.columns

    @property
    def sides(self) -> tuple[Side, ...]:
        """The range of each index that an entry needs."""
        if self.is_like_a_number:
            return ()
        return (self.length,) if self.is_vector else (self.rows, self.columns)

    @property
    def area(self) -> int:
        """About how many entries it has."""
        return extent(self.rows) * extent(self.columns)

    @property
    def transposed(self) -> "Shape":
        return Shape(self.columns, self.rows)


SCALAR = Shape(1, 1)
ANY_SQUARE = Shape(-1, -1)  # a multiple of I, which is computed as a number until its size is known


def extent(side: Side) -> int:
    """About how long a side is, for the price of work on it."""
    return abs(side) if isinstance(side, int) else _TYPICAL_SIDE


def widest(shapes: Iterable[Shape]) -> Shape:
    """The shape that the others must fit: a matrix's before a vector's, and a vector's before a number's."""
    return max(shapes, key=lambda shape: (len(shape.sides), shape != ANY_SQUARE))
