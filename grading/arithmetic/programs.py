"""Evaluates trees."""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any

from flint import arb, ctx, fmpq

from grading.arithmetic.effort import QUICK, Budget, Precision
from grading.arithmetic.functions import SATURATING
from grading.arithmetic.matrices import Matrix, Value, entries
from grading.arithmetic.operations import OPERATIONS, cost
from grading.arithmetic.reals import Real, Undefined, Unsure, bounded, magnitude
from grading.tree import Apply, Node, Number, Variable

Point = Mapping[str, Value]
Step = Callable[[Point], Any]


class Program:
    """A tree that can be evaluated at many points. Call it while `working_at` the precision passed."""

    def __init__(self, tree: Node, matrix_work: int = 0) -> None:
        self.lost_a_term = False  # whether the last careful evaluation added something too small to see
        self._tree = tree
        self._cost = matrix_work + cost(tree)
        self._compiled: Step | None = None
        self._faults: list[Undefined] = []

    def __call__(self, point: Point, precision: Precision, budget: Budget) -> Value:
        if precision is QUICK:
            budget.spend(self._cost)
            value: Value = (self._compiled or self._compile())(point)
        else:
            budget.spend(self._cost * Budget.PRICE[precision])
            careful = _CarefulEvaluation(point)
            value = careful.value_of(self._tree)
            self.lost_a_term = careful.lost_a_term
        return value

    def constant_fault(self, budget: Budget) -> Undefined | None:
        """Why a part of the tree that has no variables has no value, if there is such a part."""
        budget.spend(self._cost)
        self._compile()
        return self._faults[0] if self._faults else None

    def _compile(self) -> Step:
        self._compiled = _as_step(self._folded(self._tree))
        return self._compiled

    def _folded(self, node: Node) -> Any:
        """The node's value if it is a constant, else a closure that computes it."""
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Variable):
            return itemgetter(node.name)
        args = list(map(self._folded, node.args))
        if not any(map(callable, args)):
            try:
                return OPERATIONS[node.op](*args)
            except Undefined as fault:
                self._faults.append(fault)
            except Unsure:
                pass  # like a fault, it is raised again at each point, where the caller expects it
        return _closure(node.op, list(map(_as_step, args)))


def _as_step(folded: Any) -> Step:
    step: Step = folded if callable(folded) else lambda _: folded
    return step


def _closure(op: str, steps: Sequence[Step]) -> Step:
    """The commonest shapes are spelled out, because calls are most of the time spent."""
    compute = OPERATIONS[op]
    match op, steps:
        case _, [only]:
            return lambda point: compute(only(point))
        case "+", [first, second]:
            return lambda point: bounded(first(point) + second(point))
        case "*", [first, second]:
            return lambda point: bounded(first(point) * second(point))
        case _, [first, second]:
            return lambda point: compute(first(point), second(point))
        case _, [first, second, third]:
            return lambda point: compute(first(point), second(point), third(point))
    return lambda point: compute(*[step(point) for step in steps])


class _CarefulEvaluation:
    """Here a value that is a whole number, as far as can be seen, becomes that number.

    No precision can prove that log(8)/log(2) is 3, yet its floor must be. The guess is withheld once a
    value of extreme size has appeared, since 1 - exp(-5000) looks just as whole.
    """

    def __init__(self, point: Point) -> None:
        self.lost_a_term = False
        self._point = point
        self._extreme = False

    def value_of(self, node: Node) -> Any:
        elsewhere, self._extreme = self._extreme, False  # only this node's own ingredients matter
        value = self._computed(node)
        if isinstance(value, Matrix):
            value = value.map(self._snapped)
        elif not isinstance(value, list):
            value = self._snapped(value)
        self._extreme |= elsewhere
        return value

    def _computed(self, node: Node) -> Any:
        if not isinstance(node, Apply):
            return node.value if isinstance(node, Number) else self._point[node.name]
        args = list(map(self.value_of, node.args))
        if node.op.removeprefix("each ") in SATURATING:
            self._extreme |= not all(abs(arb(x)) < 12 for x in entries(args[0]))
        value = OPERATIONS[node.op](*args)
        if node.op == "+" and isinstance(value, arb):
            self.lost_a_term |= any(0 < abs(arb(term)) < value.rad() for term in args)
        return value

    def _snapped(self, x: Real) -> Real:
        if isinstance(x, fmpq):
            self._extreme |= x.height_bits() > ctx.prec // 4
            return x
        if not x.is_finite() or (not x.contains(0) and abs(magnitude(x)) > ctx.prec // 4):
            self._extreme = True
            return x
        trusted = x.is_exact() or (not self._extreme and magnitude(x.rad()) < -ctx.prec // 2)
        whole = x.unique_fmpz() if trusted else None
        return x if whole is None else fmpq(whole)
