"""Evaluates trees."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from grading.arithmetic.binders import BINDERS
from grading.arithmetic.careful import CarefulEvaluation
from grading.arithmetic.effort import QUICK, Budget, Precision
from grading.arithmetic.matrices import Value
from grading.arithmetic.operations import OPERATIONS, cost
from grading.arithmetic.reals import Undefined, Unsure, bounded
from grading.arithmetic.steps import Point, Step
from grading.tree import Node, Number, Variable

__all__ = ["Point", "Program"]


class Program:
    """A tree that can be evaluated at many points. Call it while `working_at` the precision passed."""

    def __init__(self, tree: Node, matrix_work: int = 0) -> None:
        self.lost_a_term = False  # whether the last careful evaluation added something too small to see
        self._tree = tree
        self._cost = matrix_work + cost(tree)
        self._compiled: Step | None = None
        self._faults: list[Undefined] = []
        self._budget = Budget(0)  # that of the evaluation under way, on which sums draw as they go

    def __call__(self, point: Point, precision: Precision, budget: Budget) -> Value:
        if precision is QUICK:
            budget.spend(self._cost)
            self._budget = budget
            value: Value = (self._compiled or self._compile())(point)
        else:
            budget.spend(self._cost * Budget.PRICE[precision])
            careful = CarefulEvaluation(point, lambda units: budget.spend(units * Budget.PRICE[precision]))
            value = careful.value_of(self._tree)
            self.lost_a_term = careful.lost_a_term
        return value

    def constant_fault(self, budget: Budget) -> Undefined | None:
        """Why a part of the tree that has no variables has no value, if there is such a part."""
        budget.spend(self._cost)
        self._compile()
        return self._faults[0] if self._faults else None

    def _compile(self) -> Step:
        self._compiled = self._step(self._tree)
        return self._compiled

    def _step(self, node: Node) -> Step:
        return _as_step(self._folded(node))

    def _folded(self, node: Node) -> Any:
        """The node's value if it is a constant, else a closure that computes it."""
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Variable):
            return itemgetter(node.name)
        if node.op in BINDERS:
            return BINDERS[node.op](node, self._step, lambda units: self._budget.spend(units))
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
