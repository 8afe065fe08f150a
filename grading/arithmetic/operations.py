"""What each operation of a tree computes. `shapes.py` has put the matrix operations in their places."""

from collections.abc import Callable
from functools import partial, reduce
from operator import neg
from typing import Any

from flint import arb

from grading.arithmetic import matrices, reals
from grading.arithmetic.functions import FUNCTIONS
from grading.arithmetic.matrices import Matrix
from grading.arithmetic.reals import ONE
from grading.tree import Apply, Node

OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": reals.total,
    "*": reals.product,
    "neg": neg,
    "/": reals.reciprocal,
    "^": reals.power,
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
    **{name: function.compute for name, function in FUNCTIONS.items()},
    **{f"each {name}": partial(Matrix.map, function=f.compute) for name, f in FUNCTIONS.items()},
}

_COSTS = {"^": 24, "/": 2, "norm": 8} | {name: function.cost for name, function in FUNCTIONS.items()}


def cost(node: Node) -> int:
    """The work of one evaluation, in the units of a Budget, without that of matrix operations."""
    if type(node) is not Apply:
        return 1
    return _COSTS.get(node.op, 1) + sum(map(cost, node.args))
