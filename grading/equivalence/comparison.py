"""Decides whether an answer equals a key.

A difference is always proved: exact numbers or disjoint balls at a point of the domain. Equality is
the failure to find one, at points chosen to make that failure convincing.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

from flint import fmpq

from grading.answers import ParsedAnswer
from grading.arithmetic.effort import QUICK, Budget, Exhausted, Precision, working_at
from grading.arithmetic.matrices import Value, is_exact
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import ONE, Pole, Undefined, Unsure
from grading.domains import Role
from grading.equivalence import samples
from grading.equivalence.matches import values_match
from grading.equivalence.search import ENOUGH_POINTS, points_to_try
from grading.forms import Rules
from grading.parts import Kind
from grading.tree import Number, apply, is_op, ungrouped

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
    def __init__(self, answer: ParsedAnswer, key: ParsedAnswer, rules: Rules, budget: Budget) -> None:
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
        """Whether both are zero. A plain 0 stands for a zero matrix of any size."""
        if self.rules.kind in (Kind.EXPRESSION, Kind.MATRIX):
            for zero, other in ((self.answer, self.key), (self.key, self.answer)):
                if isinstance(zero.typed, Number) and not zero.typed.value:
                    sized = ParsedAnswer.of(apply("*", zero.typed, other.typed), self.rules)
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
        for point in points_to_try(self.rules, self.budget, (self.answer, self.key), agreed):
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
        return self._tiny_difference(agreed)

    def _tiny_difference(self, agreed: list[Point]) -> Difference | None:
        """Look deeply at the first point that allows it. At a simple point a tiny term may well vanish."""
        simple = set(map(id, samples.simple_points(self.rules.domains)))
        for point in [point for point in agreed if id(point) not in simple] or agreed:
            outcome = self._deep_look(point)
            if outcome is not Outcome.UNSURE:
                return Difference(point) if outcome is Outcome.DIFFERENT else None
        raise Exhausted

    def _deep_look(self, point: Point) -> Outcome:
        """A term far smaller than its neighbours shows only at a high precision, if at all."""
        outcome = self.at(point, last=Precision.QUICK)
        if outcome is Outcome.DIFFERENT or (outcome is Outcome.SAME and all(map(is_exact, self._values))):
            return outcome
        outcome = self._try_carefully(point, Precision.DEEP)
        blind = self.answer.program.lost_a_term and not self.key.program.lost_a_term
        return Outcome.UNSURE if blind and outcome is Outcome.SAME else outcome

    def at(self, point: Point, last: Precision = Precision.CAREFUL) -> Outcome:
        """Call this while working at the quick precision."""
        outcome = self._try(point, QUICK)
        if outcome is not Outcome.UNSURE or last is QUICK:
            return outcome
        outcome = self._try_carefully(point, Precision.CAREFUL)
        if outcome is not Outcome.UNSURE or last is Precision.CAREFUL:
            return outcome
        return self._try_carefully(point, Precision.DEEP)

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
        if all(self.at(samples.nudged(point, domains, side * _HAIR)) not in failures for side in (1, -1)):
            return True
        if outcome is not Outcome.POLE:
            return False
        if any(domain.role is Role.SIZE and point[name] == ONE for name, domain in domains):
            return True  # as with 1/(n - 1). No size lies beside another, so this is the only one excused
        # Between the integers, n!/(k!(n-k)!) has no poles and agrees with binomial(n, k) even for k > n.
        loosely = Comparison(
            self.answer, self.key, replace(self.rules, tolerance=fmpq(1, 10**6)), self.budget
        )
        beside = loosely.at(samples.nudged(point, domains, _HAIR, integers=True))
        return any(d.integer for _, d in domains) and beside not in (Outcome.DIFFERENT, Outcome.POLE)


def matches(answer: ParsedAnswer, key: ParsedAnswer, rules: Rules, budget: Budget) -> bool:
    """Whether the two are equal. False if finding out is too much work."""
    try:
        return Comparison(answer, key, rules, budget).difference() is None
    except Exhausted:
        return False
