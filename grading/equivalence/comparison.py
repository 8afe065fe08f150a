"""Decides whether an answer equals a key.

A difference is always proved: exact numbers or disjoint balls at a point of the domain. Equality is
the failure to find one, at points chosen to make that failure convincing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import product

from flint import fmpq

from grading.answers import Answer
from grading.arithmetic.effort import QUICK, Budget, Exhausted, Precision, working_at
from grading.arithmetic.matrices import Value, is_exact
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import Pole, Undefined, Unsure
from grading.equivalence import sampling
from grading.equivalence.landmarks import landmark_points
from grading.equivalence.matching import values_match
from grading.forms import Rules
from grading.parts import Kind
from grading.tree import Apply, Number, apply, is_op, ungrouped, walk, whole_constant

ENOUGH_POINTS = 8
_RATIONAL = frozenset({"+", "*", "neg", "/", "%", "pi", "e", "I", "eye", "vector", "matrix", "row"})
_RATIONAL |= {"matrix +", "matrix *", "transpose", "inv", "det", "trace"}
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
        self._values: tuple[Value, ...] = ()  # at the last point tried

    def difference(self) -> Difference | None:
        """Where the two differ, or None if they do not. Raises Exhausted if that cannot be told."""
        if not self.shapes_agree():
            return None if self._both_vanish() else Difference()
        with working_at(Precision.QUICK):
            return self._formula_difference() if self.rules.domains else self._constant_difference()

    def shapes_agree(self) -> bool:
        given, wanted = self.answer.shaped.shape, self.key.shaped.shape
        listed = self.rules.kind is not Kind.EXPRESSION or is_op(ungrouped(self.key.typed), "vector")
        return given == wanted or (listed and wanted.is_vector and given == wanted.transposed)

    def _both_vanish(self) -> bool:
        """A plain 0 is the zero of any size."""
        if self.rules.kind in (Kind.EXPRESSION, Kind.MATRIX):
            for zero, other in ((self.answer, self.key), (self.key, self.answer)):
                if isinstance(zero.typed, Number) and not zero.typed.value:
                    sized = Answer.of(apply("*", zero.typed, other.typed), self.rules)
                    return Comparison(other, sized, self.rules, self.budget).difference() is None
        return False

    def _constant_difference(self) -> Difference | None:
        outcome = self.at({}, last=Precision.DEEP) if self.rules.tolerance else self._deep_look({})
        if outcome is Outcome.UNSURE:
            raise Exhausted
        return None if outcome is Outcome.SAME else Difference({})

    def _formula_difference(self) -> Difference | None:
        agreed: list[Point] = []
        unsure, hole = 0, None
        for point in self._points(agreed):
            outcome = self.at(point)
            if outcome is Outcome.SAME:
                agreed.append(point)
            elif outcome is Outcome.UNSURE:
                unsure += 1
            elif outcome is not Outcome.NO_KEY:
                if outcome is Outcome.DIFFERENT or not self._is_isolated(point, outcome):
                    return Difference(point)
                hole = point
        if len(agreed) < min(unsure, ENOUGH_POINTS):
            raise Exhausted
        if not agreed:
            return Difference(hole)
        ordinary = set(map(id, sampling.ordinary_points(self.rules.domains)))
        point = next((point for point in agreed if id(point) in ordinary), agreed[0])
        return Difference(point) if self._deep_look(point) is Outcome.DIFFERENT else None

    def _deep_look(self, point: Point) -> Outcome:
        """A term far smaller than its neighbours shows only at a high precision, if at all."""
        outcome = self.at(point, last=Precision.QUICK)
        if outcome is Outcome.DIFFERENT or (outcome is Outcome.SAME and all(map(is_exact, self._values))):
            return outcome
        outcome = self._try_carefully(point, Precision.DEEP)
        if outcome is Outcome.SAME and self.answer.program.lost_a_term and not self.key.program.lost_a_term:
            raise Exhausted
        return outcome

    def _points(self, agreed: list[Point]) -> Iterator[Point]:
        """The points to try. More follow if by then too few have shown anything."""
        domains = self.rules.domains
        finite = any(d.integer and d.low is not None and d.high is not None for _, d in domains)
        if not finite and _is_rational(self.answer) and _is_rational(self.key):
            yield from sampling.telling_points(domains)
        else:
            yield from usual_points(self.rules, self.budget, self.answer, self.key)
        if len(agreed) >= ENOUGH_POINTS:
            return
        for anchor, digits, side in product(agreed[:3], (0, 1, 2, 4, 7), (1, -1)):
            yield sampling.nudged(anchor, domains, fmpq(side, 10**digits))
        for point in sampling.scattered_points(domains):
            if len(agreed) >= 3 * ENOUGH_POINTS:
                return
            yield point

    def at(self, point: Point, last: Precision = Precision.CAREFUL) -> Outcome:
        """Call this while working at the quick precision."""
        outcome = self._try(point, QUICK)
        if outcome is not Outcome.UNSURE or last is QUICK:
            return outcome
        outcome = self._try_carefully(point, Precision.CAREFUL)
        return (
            self._try_carefully(point, last)
            if outcome is Outcome.UNSURE and last is Precision.DEEP
            else outcome
        )

    def _try_carefully(self, point: Point, precision: Precision) -> Outcome:
        with working_at(precision):
            return self._try(point, precision)

    def _try(self, point: Point, precision: Precision) -> Outcome:
        wanted = None
        try:
            wanted = self.key.program(point, precision, self.budget)
            given = self.answer.program(point, precision, self.budget)
            self._values = given, wanted
            if type(given) is type(wanted) is fmpq and given == wanted:
                return Outcome.SAME
            same = values_match(given, wanted, self.rules.kind, self.rules.tolerance)
        except Undefined as fault:
            if wanted is None:
                return Outcome.NO_KEY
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


def _is_rational(formula: Answer) -> bool:
    """Two different ratios of polynomials differ almost everywhere, so a few points tell them apart."""
    return all(
        node.op in _RATIONAL or (node.op in ("^", "matrix ^") and whole_constant(node.args[1]))
        for node in walk(formula.shaped.tree)
        if isinstance(node, Apply)
    )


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
