"""Small matrices of exact numbers and balls. Shapes were checked when the text was read."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import repeat
from operator import mul
from typing import TypeVar

from flint import arb, fmpq

from grading.arithmetic import reals
from grading.arithmetic.reals import ONE, ZERO, Pole, Real, Undefined, Unsure, bounded, total

LARGEST_POWER = 64

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Matrix:
    rows: list[list[Real]]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0]) if self.rows else 1

    def map(self, function: Callable[[Real], Real]) -> "Matrix":
        return Matrix([[function(entry) for entry in row] for row in self.rows])


Value = Real | Matrix


def entries(value: Value) -> list[Real]:
    return [entry for row in value.rows for entry in row] if isinstance(value, Matrix) else [value]


def is_exact(value: Value) -> bool:
    return all(map(is_exact, entries(value))) if type(value) is Matrix else type(value) is fmpq


def column(*values: Real) -> Matrix:
    return Matrix([[value] for value in values])


def identity(size: int) -> Matrix:
    return Matrix([[ONE if i == j else ZERO for j in range(size)] for i in range(size)])


def diagonal(*values: Value) -> Matrix:
    spine = [entry for value in values for entry in entries(value)]
    return Matrix([[x if i == j else ZERO for j in range(len(spine))] for i, x in enumerate(spine)])


def spine(matrix: Matrix) -> Matrix:
    return column(*(row[i] for i, row in enumerate(matrix.rows)))


def zeros(height: fmpq, width: fmpq) -> Matrix:
    return Matrix([[ZERO] * int(width.p) for _ in range(int(height.p))])


def entry(matrix: Matrix, first: Real, second: Real | None = None) -> Real:
    """Indices count from 1. A vector has one, whether it lies or stands."""
    if second is not None:
        return _item(_item(matrix.rows, first), second)
    return _item(matrix.rows[0], first) if len(matrix.rows) == 1 else _item(matrix.rows, first)[0]


def row_as_column(matrix: Matrix, index: Real) -> Matrix:
    return column(*_item(matrix.rows, index))


def _item(items: list[T], index: Real) -> T:
    position = reals.whole(index)
    if position is None or not 1 <= position <= len(items):
        raise Pole("an index is outside its range")
    return items[position - 1]


def on_each(function: Callable[..., Real], *args: Value) -> Value:
    """The function of each entry in turn. A number among the arguments is used for them all."""
    model = next((arg for arg in args if isinstance(arg, Matrix)), None)
    if model is None:
        return function(*args)
    grids = [arg.rows if isinstance(arg, Matrix) else repeat(repeat(arg)) for arg in args]
    return Matrix([list(map(function, *rows)) for rows in zip(*grids, strict=False)])


def softmax(vector: Matrix) -> Matrix:
    weights = vector.map(reals.exp)
    scale = reals.reciprocal(total(*entries(weights)))
    return weights.map(lambda weight: weight * scale)


def add(first: Matrix, *others: Matrix) -> Matrix:
    rows = zip(first.rows, *(other.rows for other in others), strict=True)
    return Matrix([[total(*terms) for terms in zip(*row, strict=True)] for row in rows])


def multiply(left: Value, right: Value) -> Value:
    if not isinstance(left, Matrix):
        return right.map(lambda x: bounded(left * x)) if isinstance(right, Matrix) else bounded(left * right)
    if not isinstance(right, Matrix):
        return multiply(right, left)
    columns = transpose(right).rows
    return Matrix([[total(*map(mul, row, col)) for col in columns] for row in left.rows])


def transpose(matrix: Matrix) -> Matrix:
    return Matrix([list(col) for col in zip(*matrix.rows, strict=True)])


def trace(matrix: Matrix) -> Real:
    return total(*(row[i] for i, row in enumerate(matrix.rows)))


def norm(value: Value) -> Real:
    return reals.root(total(*(entry * entry for entry in entries(value))), 2)


def norm1(value: Value) -> Real:
    return total(*map(reals.absolute, entries(value)))


def determinant(matrix: Matrix) -> Real:
    return _eliminate([list(row) for row in matrix.rows])


def inverse(matrix: Matrix) -> Matrix:
    size = len(matrix.rows)
    rows = [row + unit for row, unit in zip(matrix.rows, identity(size).rows, strict=True)]
    if _eliminate(rows) == ZERO:
        raise Pole("it inverts a singular matrix")
    return Matrix([row[size:] for row in rows])


def _eliminate(rows: list[list[Real]]) -> Real:
    """Reduce the leading square of `rows` to the identity, in place, and return its determinant."""
    result: Real = ONE
    for i in range(len(rows)):
        best = max(range(i, len(rows)), key=lambda r: arb(rows[r][i]).abs_lower())
        if best != i:
            rows[i], rows[best], result = rows[best], rows[i], -result
        pivot = rows[i][i]
        if all(row[i] == ZERO for row in rows[i:]):
            return ZERO
        if pivot == ZERO:
            raise Unsure
        result, scale = bounded(result * pivot), reals.reciprocal(pivot)
        rows[i] = [bounded(entry * scale) for entry in rows[i]]
        for r, row in enumerate(rows):
            if r != i:
                rows[r] = [bounded(a - row[i] * b) for a, b in zip(row, rows[i], strict=True)]
    return result


def power(matrix: Matrix, exponent: Real) -> Value:
    count = reals.whole(exponent)
    if count is None:
        if matrix != diagonal(spine(matrix)):
            raise Undefined("a matrix that is not diagonal has only whole powers")
        return diagonal(spine(matrix).map(lambda entry: reals.power(entry, exponent)))
    if abs(count) > LARGEST_POWER:
        raise Unsure
    square: Value = inverse(matrix) if count < 0 else matrix
    result: Value = square if count else identity(len(matrix.rows))
    for bit in f"{abs(count):b}"[1:]:
        result = multiply(result, result)
        if bit == "1":
            result = multiply(result, square)
    return result
