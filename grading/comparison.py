"""Decides whether an answer equals a key.

A difference is always proved: exact numbers or disjoint balls at a point of the domain. Equality is
the failure to find one, at points chosen to make that failure convincing.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from flint import fmpq

from grading import sampling
from grading.answers import Answer
from grading.forms import Rules
from grading.landmarks import landmark_points
from grading.matching import values_match
from grading.parts import Kind
from grading.programs import Budget, Exhausted, Point, Precision, working_at
from grading.reals import Pole, Undefined, Unsure
from grading.tree import is_op, ungrouped

ENOUGH_POINTS = 8
_HAIR = fmpq(1, 10**15)


class Outcome(Enum):
    SAME = auto()
    DIFFERENT = auto()
    UNDEFINED = auto()  # the answer is, where the key is not
    POLE = auto()  # likewise, but perhaps at this point alone
    NO_KEY = auto()  # the key is undefined, so anything goes
    UNSURE = auto()


@dataclass(frozen=True)
class Difference:
    point: Point | None = None  # None when the shapes differ


class Comparison:
    def __init__(self, answer: Answer, key: Answer, rules: Rules, budget: Budget) -> None:
        self.answer, self.key = answer.fitted_to(key), key.fitted_to(answer)
        self.rules, self.budget = rules, budget

    def difference(self) -> Difference | None:
        """Where the two differ, or None if they do not. Raises Exhausted if that cannot be told."""
        if not self._shapes_agree():
            return Difference()
        with working_at(Precision.QUICK):
            return self._formula_difference() if self.rules.domains else self._constant_difference()

    def _shapes_agree(self) -> bool:
        given, wanted = self.answer.shaped.shape, self.key.shaped.shape
        listed = self.rules.kind is not Kind.EXPRESSION or is_op(ungrouped(self.key.typed), "vector")
        return given == wanted or (listed and wanted.is_vector and given == wanted.transposed)

    def _constant_difference(self) -> Difference | None:
        # Without a tolerance, only the deepest look can be trusted to have missed nothing.
        outcome = self.at({}, Precision.QUICK if self.rules.tolerance else Precision.DEEP, Precision.DEEP)
        if outcome is Outcome.UNSURE:
            raise Exhausted
        return None if outcome is Outcome.SAME else Difference({})

    def _formula_difference(self) -> Difference | None:
        outcomes: Counter[Outcome] = Counter()
        agreed: list[Point] = []
        pole = None
        for point in self._points(agreed):
            outcome = self.at(point)
            outcomes[outcome] += 1
            if outcome is Outcome.SAME:
                agreed.append(point)
            elif outcome is Outcome.DIFFERENT:
                return Difference(point)
            elif outcome in (Outcome.UNDEFINED, Outcome.POLE):
                if not self._is_isolated(point, outcome):
                    return Difference(point)
                pole = point
        if len(agreed) < ENOUGH_POINTS and outcomes[Outcome.UNSURE] > len(agreed):
            raise Exhausted
        if not agreed:
            return Difference(pole)
        # A term far smaller than its neighbours shows only at a higher precision.
        ordinary = next((p for p in sampling.ordinary_points(self.rules.domains) if p in agreed), agreed[0])
        deep = self.at(ordinary, Precision.DEEP, Precision.DEEP)
        return Difference(ordinary) if deep is Outcome.DIFFERENT else None

    def _points(self, agreed: list[Point]) -> Iterator[Point]:
        """The points to try. More follow if by then the key has been defined at too few."""
        yield from usual_points(self.rules, self.budget, self.answer, self.key)
        if len(agreed) >= ENOUGH_POINTS:
            return
        for anchor in agreed[:3]:
            for digits in (0, 1, 2, 4, 7):
                for side in (1, -1):
                    yield sampling.nudged(anchor, self.rules.domains, fmpq(side, 10**digits))
        for point in sampling.scattered_points(self.rules.domains, 200):
            if len(agreed) >= 3 * ENOUGH_POINTS:
                return
            yield point

    def at(
        self, point: Point, first: Precision = Precision.QUICK, last: Precision = Precision.CAREFUL
    ) -> Outcome:
        """Call this while working at the quick precision."""
        if first is Precision.QUICK and (outcome := self._try(point, first)) is not Outcome.UNSURE:
            return outcome
        for precision in (Precision.CAREFUL, Precision.DEEP):
            if first <= precision <= last:
                with working_at(precision):
                    if (outcome := self._try(point, precision)) is not Outcome.UNSURE:
                        return outcome
        return Outcome.UNSURE

    def _try(self, point: Point, precision: Precision) -> Outcome:
        try:
            try:
                wanted = self.key.program(point, precision, self.budget)
            except Undefined:
                return Outcome.NO_KEY
            given = self.answer.program(point, precision, self.budget)
            same = values_match(given, wanted, self.rules.kind, self.rules.tolerance)
        except Undefined as fault:
            return Outcome.POLE if isinstance(fault, Pole) else Outcome.UNDEFINED
        except Unsure:
            return Outcome.UNSURE
        return Outcome.SAME if same else Outcome.DIFFERENT

    def _is_isolated(self, point: Point, outcome: Outcome) -> bool:
        """Whether the answer, undefined at this point, is right all around it."""
        domains = self.rules.domains
        failures = (Outcome.DIFFERENT, Outcome.UNDEFINED, Outcome.POLE)
        if all(self.at(sampling.nudged(point, domains, side * _HAIR)) not in failures for side in (1, -1)):
            return True
        if outcome is not Outcome.POLE:
            return False
        # Between the integers, n!/(k!(n-k)!) has no poles and agrees with binomial(n, k) even for k > n.
        loosely = Comparison(
            self.answer, self.key, replace(self.rules, tolerance=fmpq(1, 10**6)), self.budget
        )
        beside = loosely.at(sampling.nudged(point, domains, _HAIR, integers=True))
        return any(d.integer for _, d in domains) and beside not in (Outcome.DIFFERENT, Outcome.POLE)


def usual_points(rules: Rules, budget: Budget, *formulas: Answer) -> Iterator[Point]:
    """The simplest come first, so that the first difference found makes the best counterexample."""
    ordinary = sampling.ordinary_points(rules.domains)
    yield from sampling.simple_points(rules.domains)
    yield from ordinary
    yield from sampling.far_points(rules.domains)
    if not rules.shapes:
        trees = [formula.shaped.tree for formula in formulas]
        yield from landmark_points(trees, rules.domains, ordinary[0], budget)


def matches(answer: Answer, key: Answer, rules: Rules, budget: Budget) -> bool:
    """For a hypothesis about an answer, which is simply dropped if it is too much work."""
    try:
        return Comparison(answer, key, rules, budget).difference() is None
    except Exhausted:
        return False
