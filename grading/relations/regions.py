"""Decides whether two statements hold at the same points, by walking along lines that cross their boundaries.

As with formulas, a difference is found at a point, and sameness is the failure to find one.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from operator import itemgetter

from flint import fmpq

from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import Real
from grading.equivalence import samples
from grading.forms import Rules
from grading.relations.boundaries import crossings, names_in
from grading.relations.lines import Line, lines_through, middle
from grading.relations.places import LADDER, between_and_beside, changes_of_sign, inner_sums, sharp_roots
from grading.relations.statements import Statement
from grading.relations.truth import Truth, sign_on_line, truth_of

_CROSSINGS = 6
_BESIDE_A_CORNER = (fmpq(-8, 7), fmpq(15, 7))
_MOST_BESIDE_CORNERS = 6
_POINTS_WITH_EVERY_LINE = 3
_WHOLE_NUMBERS = 24


@dataclass(frozen=True)
class Disagreement:
    point: Point
    key_holds: bool


class Walk:
    def __init__(self, answer: Statement, key: Statement, rules: Rules, budget: Budget) -> None:
        self.answer, self.key, self.rules, self.budget = answer, key, rules, budget
        self._names = names_in(answer, key)
        self._claims = [*key.claims, *answer.claims]
        is_in_numbers = not samples.has_data(rules.domains) and not rules.scope.laws
        self._sums = inner_sums(self._claims, self._names) if is_in_numbers else []
        self._has_shared_a_boundary = False
        self._hole: Point | None = None  # on the key's boundary, where the answer divides by zero
        self._agreed = self._unsure = 0

    def disagreement(self) -> Disagreement | None:
        """A point at which one holds and the other does not. Raises Exhausted if that cannot be told."""
        is_an_equation = all(claim.sign == "=" for claim in self.key.claims)
        with working_at(Precision.QUICK):
            for line in self._lines():
                # Few solutions of an equation are whole, so it is compared between whole numbers too.
                if found := self._along(line.unbroken() if is_an_equation else line):
                    return found
        if self._agreed <= self._unsure:
            raise Exhausted
        # A divisor that vanishes all along the boundary, or with the only variable, is no coefficient.
        if self._hole and (len(self._names) == 1 or not self._has_shared_a_boundary):
            return Disagreement(self._hole, key_holds=True)
        return None

    def _lines(self) -> Iterator[Line]:
        for turn, point in enumerate(self._points()):
            lines = list(lines_through(point, self._names, self.rules, turn))
            if turn >= _POINTS_WITH_EVERY_LINE and lines:
                lines = [lines[turn % len(lines)]]
            yield from lines
        for line, _ in groupby(
            islice(crossings(self.key, self.rules, self.budget), _CROSSINGS), itemgetter(0)
        ):
            yield line
        for point in self._beside_corners():
            yield from lines_through(point, self._names, self.rules)
        yield from self._through_whole_numbers()

    def _through_whole_numbers(self) -> Iterator[Line]:
        """7a + 11b > 100 and 7a + 11b > 101 differ at one point, so each small value is taken in turn."""
        start = samples.ordinary_points(self.rules.domains)[0]
        for line in lines_through(start, self._names, self.rules):
            if line.domain.integer and line.entry is None:
                first = line.domain.low if line.domain.low is not None else line.origin - _WHOLE_NUMBERS // 2
                for place in filter(line.allows, (first + step for step in range(_WHOLE_NUMBERS))):
                    yield from islice(lines_through(line.at(place), self._names - {line.name}, self.rules), 1)

    def _beside_corners(self) -> Iterator[Point]:
        """In y = min(x, 1000), only a line that passes beyond x = 1000 shows the corner."""
        if len(self._names) == 1:
            return
        for line in lines_through(samples.ordinary_points(self.rules.domains)[0], self._names, self.rules):
            corners = sharp_roots(line.polynomial(each, self.budget) for each in self._sums)
            places = (middle(corner).floor() + step for corner in corners for step in _BESIDE_A_CORNER)
            yield from map(line.at, filter(line.allows, islice(places, _MOST_BESIDE_CORNERS)))

    def _points(self) -> list[Point]:
        """The simplest come first, since they give the best counterexamples."""
        domains = self.rules.domains
        points = [*samples.simple_points(domains)[:2], *samples.ordinary_points(domains)]
        if samples.has_data(domains):
            return points
        if len(self._names) == 1:
            return points[:2]  # they all lie on one line
        far = samples.far_points(domains)
        return [*points, *(far[:16:3] if self._sums else far[:16:5])]

    def _along(self, line: Line) -> Disagreement | None:
        gaps = [line.polynomial(claim.gap.program, self.budget) for claim in self._claims]
        roots = sharp_roots([*gaps, *(line.polynomial(each, self.budget) for each in self._sums)])
        others = between_and_beside(roots, line)
        may_have_more_roots = bool(self._sums) or not all(gaps)
        if may_have_more_roots:
            others += LADDER
            roots += self._unseen_roots(line, sorted(filter(line.allows, others)))
        places = [*((place, True) for place in roots), *((place, False) for place in others)]
        for place, is_a_root in places:
            if line.allows(place) and (found := self._at(line, place, is_a_root)):
                return found
        return None

    def _unseen_roots(self, line: Line, places: list[fmpq]) -> Iterator[Real]:
        """A solution of an equation that is no polynomial shows only as a change of sign."""
        key = [claim.gap.program for claim in self.key.claims]
        for claim in self.answer.claims:
            if claim.sign in ("=", "≠") and not line.domain.integer:
                yield from changes_of_sign(claim.gap.program, key, line, places, self.budget)

    def _at(self, line: Line, place: Real, is_a_root: bool) -> Disagreement | None:
        sign_of = partial(sign_on_line, line, place, is_a_root, self.budget)
        wanted = truth_of(self.key, sign_of)
        if wanted not in (Truth.HOLDS, Truth.FAILS):
            return None
        given, key_holds = truth_of(self.answer, sign_of), wanted is Truth.HOLDS
        is_on_boundary = False
        if key_holds and is_a_root:
            with suppress(ArithmeticError):
                is_on_boundary = any(sign_of(claim.gap.program) == 0 for claim in self.key.claims)

        if given is Truth.UNSURE:
            self._unsure += 1
        elif given is Truth.POLE:
            if is_on_boundary:
                self._hole = line.at(place)
        elif (given is Truth.HOLDS) != key_holds:
            return Disagreement(line.at(place), key_holds)
        else:
            self._agreed += 1
            self._has_shared_a_boundary |= is_on_boundary
        return None


def hold_alike(answer: Statement, key: Statement, rules: Rules, budget: Budget) -> bool:
    """False if finding out is too much work."""
    try:
        return Walk(answer, key, rules, budget).disagreement() is None
    except Exhausted:
        return False
