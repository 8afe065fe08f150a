"""The slow way to evaluate a tree, for the points at which the quick way cannot tell."""

from functools import partial
from typing import Any

from flint import arb, ctx, fmpq

from grading.arithmetic.binders import BINDERS
from grading.arithmetic.functions import COMPARISONS, SATURATING
from grading.arithmetic.matrices import Matrix, entries
from grading.arithmetic.operations import OPERATIONS
from grading.arithmetic.reals import ZERO, Real, magnitude
from grading.arithmetic.steps import Point, Spend, Step
from grading.tree import Apply, Node, Number


class CarefulEvaluation:
    """Here a value that is a whole number, as far as can be seen, becomes that number.

    No precision can prove that log(8)/log(2) is 3, yet its floor must be. The guess is withheld once a
    value of extreme size has appeared, since 1 - exp(-5000) looks just as whole.
    """

    def __init__(self, point: Point, spend: Spend) -> None:
        self.lost_a_term = False
        self._point = point
        self._spend = spend
        self._extreme = False
        self._binders: dict[int, Step] = {}  # by the id of each node, so that they keep what they know

    def value_of(self, node: Node) -> Any:
        elsewhere, self._extreme = self._extreme, False  # only this node's own ingredients matter
        value = self._computed(node)
        if isinstance(value, Matrix):
            value = value.map(self._snapped)
        elif not isinstance(value, list):
            value = self._snapped(value)
        self._extreme |= elsewhere
        return value

    def _at(self, node: Node, point: Point) -> Any:
        outer, self._point = self._point, point
        value = self.value_of(node)
        self._point = outer
        return value

    def _computed(self, node: Node) -> Any:
        if not isinstance(node, Apply):
            return node.value if isinstance(node, Number) else self._point[node.name]
        if node.op in BINDERS:
            if id(node) not in self._binders:
                self._binders[id(node)] = BINDERS[node.op](node, lambda x: partial(self._at, x), self._spend)
            return self._binders[id(node)](self._point)
        args = list(map(self.value_of, node.args))
        if node.op in COMPARISONS:
            args = [self._snapped(args[0] - args[1]), ZERO]
        saturating = node.op.removeprefix("each ") in SATURATING
        if saturating:
            self._extreme |= not all(abs(arb(x)) < 12 for x in entries(args[0]))
        value = OPERATIONS[node.op](*args)
        if isinstance(value, arb) and node.op in ("+", "exp"):  # exp(x) is 1 + x + ...
            self.lost_a_term |= any(0 < abs(arb(term)) < value.rad() for term in args)
        elif isinstance(value, arb) and saturating:
            self.lost_a_term |= abs(value).contains(1)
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
