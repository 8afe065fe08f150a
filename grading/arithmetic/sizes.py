"""The size of a value: a number, a vector or a matrix."""

from typing import NamedTuple


class Shape(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        if self in (SCALAR, ANY_SQUARE):
            return "a number" if self == SCALAR else "a multiple of I"
        if self.is_vector:
            return f"a {'column' if self.columns == 1 else 'row'} of {max(self)}"
        return f"a {self.rows}×{self.columns} matrix"

    @property
    def is_vector(self) -> bool:
        return min(self) == 1 < max(self)

    @property
    def is_square(self) -> bool:
        return self.rows == self.columns > 1

    @property
    def transposed(self) -> "Shape":
        return Shape(self.columns, self.rows)


SCALAR = Shape(1, 1)
ANY_SQUARE = Shape(-1, -1)  # a multiple of I, which is computed as a number until its size is known
