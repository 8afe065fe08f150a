"""Evaluates trees, at a chosen precision and within a budget of work."""

import threading
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from functools import reduce
from operator import add, itemgetter, mul, neg
from typing import Any

from flint import arb, ctx, fmpq

from grading import matrices, reals
from grading.functions import FUNCTIONS, SATURATING
from grading.matrices import Matrix, Value
from grading.reals import ONE, Unsure, bounded
from grading.tree import Apply, Node, Number, Variable

Point = Mapping[str, Value]
Step = Callable[[Point], Any]

_FLINT = threading.RLock()  # flint has one precision for the whole process


class Precision(IntEnum):
    """In bits. A point is tried at the next level only when the one before cannot tell."""

    QUICK = 192
    CAREFUL = 1024
    DEEP = 4096


class working_at:  # noqa: N801 - used like a function, and too hot a path for @contextmanager
    def __init__(self, precision: Precision) -> None:
        self.bits = int(precision)

    def __enter__(self) -> None:
        _FLINT.acquire()
        self.outer, ctx.prec = ctx.prec, self.bits

    def __exit__(self, *_: object) -> None:
        ctx.prec = self.outer
        _FLINT.release()


class Exhausted(Exception):
    """The budget is spent."""


class Budget:
    """Counts work instead of time, so that a busy machine gives the same verdict as an idle one."""

    PRICE = {Precision.QUICK: 1, Precision.CAREFUL: 5, Precision.DEEP: 30}

    def __init__(self, units: int = 400_000) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise Exhausted


def _fold(operation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def compute(total: Any, *others: Any) -> Any:
        for other in others:
            total = bounded(operation(total, other))
        return total

    return compute


def _diagonal(*values: Value) -> Matrix:
    diagonal = [entry for value in values for entry in matrices.entries(value)]
    rows = matrices.identity(len(diagonal)).rows
    return Matrix([[entry * unit for unit in row] for entry, row in zip(diagonal, rows, strict=True)])


# What each operation computes, and its cost. `shapes.py` has put the matrix operations in their places.
_OPERATIONS: dict[str, tuple[Callable[..., Any], int]] = {
    "+": (_fold(add), 0),
    "*": (_fold(mul), 0),
    "neg": (neg, 0),
    "/": (reals.reciprocal, 1),
    "frac": (reals.divide, 1),
    "^": (reals.power, 20),
    "%": (lambda x: x / 100, 1),
    "pi": (arb.pi, 1),
    "e": (arb.const_e, 1),
    "I": (lambda: ONE, 0),
    "infinity": (arb.pos_inf, 0),
    "row": (lambda *entries: list(entries), 0),
    "matrix": (lambda *rows: Matrix(list(rows)), 0),
    "vector": (matrices.column, 0),
    "diag": (_diagonal, 0),
    "eye": (lambda size: matrices.identity(int(size.p)), 0),
    "matrix +": (matrices.add, 0),
    "matrix *": (lambda *factors: reduce(matrices.multiply, factors), 0),
    "matrix ^": (matrices.power, 0),
    "transpose": (matrices.transpose, 0),
    "inv": (matrices.inverse, 0),
    "det": (matrices.determinant, 0),
    "trace": (matrices.trace, 0),
    "norm": (matrices.norm, 8),
    "norm1": (matrices.norm1, 0),
} | {name: (function.compute, function.cost) for name, function in FUNCTIONS.items()}
_OPERATIONS |= {
    f"each {name}": (lambda matrix, compute=function.compute: matrix.map(compute), 0)
    for name, function in FUNCTIONS.items()
}


class Program:
    """A tree compiled into closures. Call it only while `working_at` the precision that is passed."""

    def __init__(self, tree: Node, matrix_work: int = 0) -> None:
        self.tree = tree
        self._cost = matrix_work + _cost(tree)
        self._steps: dict[Precision, Step] = {}
        self._extreme = False
        self._faults: list[reals.Undefined] = []

    def __call__(self, point: Point, precision: Precision, budget: Budget) -> Value:
        budget.spend(self._cost * Budget.PRICE[precision])
        step = self._steps.get(precision)
        if step is None:
            step = self._prepare(precision)
        self._extreme = False
        value: Value = step(point)
        return value

    def always_undefined(self, budget: Budget) -> reals.Undefined | None:
        """Why a constant part of the tree has no value, if one has none."""
        budget.spend(self._cost)
        self._prepare(Precision.QUICK)
        return self._faults[0] if self._faults else None

    def _prepare(self, precision: Precision) -> Step:
        quick = precision is Precision.QUICK
        step = _as_step(_compile(self.tree, self._faults)) if quick else self._snapping(self.tree)
        self._steps[precision] = step
        return step

    def _snapping(self, node: Node) -> Step:
        """Like `_compile`, but a value that is a whole number as far as can be seen becomes that number.

        No precision can prove that log(8)/log(2) is 3, yet its floor must be. The guess is withheld once
        a value of extreme size has appeared, since 1 - exp(-5000) looks just as whole.
        """
        if not isinstance(node, Apply):
            return _as_step(_compile(node, self._faults))
        compute, steps = _OPERATIONS[node.op][0], [self._snapping(arg) for arg in node.args]
        saturating = node.op.removeprefix("each ") in SATURATING

        def step(point: Point) -> Any:
            args = [step(point) for step in steps]
            if saturating and not all(abs(x) < 12 for x in matrices.entries(args[0])):
                self._extreme = True
            value = compute(*args)
            if isinstance(value, Matrix):
                return value.map(self._snap)
            return value if isinstance(value, list) else self._snap(value)

        return step

    def _snap(self, x: reals.Real) -> reals.Real:
        if isinstance(x, fmpq):
            self._extreme |= x.height_bits() > ctx.prec // 4
        elif not x.is_finite():
            self._extreme = True
        elif not x.contains(0) and abs(reals.magnitude(x)) > ctx.prec // 4:
            self._extreme = True
        elif x.is_zero() or (not self._extreme and reals.magnitude(x.rad()) < -ctx.prec // 2) or x.is_exact():
            whole = x.unique_fmpz()
            return x if whole is None else fmpq(whole)
        return x


def _cost(node: Node) -> int:
    return 1 + _OPERATIONS[node.op][1] + sum(map(_cost, node.args)) if type(node) is Apply else 1


def _compile(node: Node, faults: list[reals.Undefined]) -> Any:
    """The node's value if it is a constant, else a step that computes it."""
    if type(node) is Number:
        return node.value
    if type(node) is Variable:
        return itemgetter(node.name)
    assert isinstance(node, Apply)
    compute, args = _OPERATIONS[node.op][0], [_compile(arg, faults) for arg in node.args]
    if not any(map(callable, args)):
        try:
            return compute(*args)
        except reals.Undefined as fault:
            faults.append(fault)
        except Unsure:
            pass  # like a fault, it is raised again at each point, where the caller expects it
    return _call(compute, [_as_step(arg) for arg in args])


def _as_step(compiled: Any) -> Step:
    step: Step = compiled if callable(compiled) else lambda _: compiled
    return step


def _call(compute: Callable[..., Any], steps: Sequence[Step]) -> Step:
    if len(steps) == 1:
        (only,) = steps
        return lambda point: compute(only(point))
    if len(steps) == 2:
        first, second = steps
        return lambda point: compute(first(point), second(point))
    return lambda point: compute(*[step(point) for step in steps])
