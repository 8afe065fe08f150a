"""What each operation of a tree computes. `shapes.py` has put the matrix operations in their places."""

from collections.abc import Callable
from functools import partial, reduce
from operator import neg
from typing import Any

from flint import arb

from grading.arithmetic import matrices, reals
from grading.arithmetic.functions import CONDITIONS, FUNCTIONS
from grading.arithmetic.matrices import Matrix, entries
from grading.arithmetic.reals import ONE
from grading.tree import Apply, Node

_OF_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": reals.total,
    "*": reals.product,
    "neg": neg,
    "/": reals.reciprocal,
    "^": reals.power,
    **CONDITIONS,
    **{name: function.compute for name, function in FUNCTIONS.items()},
}


def _of_entries(op: str) -> Callable[[Matrix], Any]:
    compute = _OF_NUMBERS[op]
    return lambda vector: compute(*entries(vector))


OPERATIONS: dict[str, Callable[..., Any]] = {
    **_OF_NUMBERS,
    **{f"each {op}": partial(matrices.on_each, compute) for op, compute in _OF_NUMBERS.items()},
    "sum of entries": _of_entries("+"),
    "prod of entries": _of_entries("*"),
    "min of entries": _of_entries("min"),
    "max of entries": _of_entries("max"),
    "indicator": lambda holds: holds,
    "%": lambda x: x / 100,
    "pi": arb.pi,
    "e": arb.const_e,
    "I": lambda: ONE,
    "infinity": arb.pos_inf,
    "row": lambda *entries: list(entries),
    "matrix": lambda *rows: Matrix(list(rows)),
    "vector": matrices.column,
    "diag": matrices.diagonal,
    "eye": lambda size: matrices.identity(int(size.p)),
    "matrix +": matrices.add,
    "matrix *": lambda *factors: reduce(matrices.multiply, factors),
    "matrix ^": matrices.power,
    "transpose": matrices.transpose,
    "inv": matrices.inverse,
    "det": matrices.determinant,
    "trace": matrices.trace,
    "norm": matrices.norm,
    "norm1": matrices.norm1,
    "zeros": matrices.zeros,
    "spine": matrices.spine,
    "softmax": matrices.softmax,
    "entry": matrices.entry,
    "only entry": lambda matrix: matrix.rows[0][0],
    "row as a column": matrices.row_as_column,
}

COSTS = {"^": 24, "/": 2, "norm": 8} | {name: function.cost for name, function in FUNCTIONS.items()}


def cost(node: Node) -> int:
    """The work of one evaluation, in the units of a Budget, without that of matrix operations."""
    if type(node) is not Apply:
        return 1
    return COSTS.get(node.op, 1) + sum(map(cost, node.args))
