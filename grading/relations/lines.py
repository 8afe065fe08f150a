"""A line through a point, along which one number varies, and the places on it where a formula is zero."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import cast

from flint import acb, arb, fmpq, fmpq_poly

from grading.arithmetic.effort import QUICK, Budget
from grading.arithmetic.matrices import Matrix, entries
from grading.arithmetic.programs import Point, Program
from grading.arithmetic.reals import ONE, ZERO, Real, root
from grading.domains import Domain, Role
from grading.forms import Rules

_PROBES = 8  # enough to tell a polynomial of degree 6
_ENTRIES_MOVED = 2  # of each vector or matrix, at one point


@dataclass(frozen=True)
class Line:
    """Use it while working at the quick precision."""

    through: Point
    name: str
    domain: Domain
    entry: tuple[int, int] | None = None  # of a vector or a matrix

    @property
    def origin(self) -> fmpq:
        value = self.through[self.name]
        if isinstance(value, Matrix) and self.entry:
            value = value.rows[self.entry[0]][self.entry[1]]
        assert isinstance(value, fmpq)
        return value

    def at(self, place: Real) -> Point:
        value = self.through[self.name]
        if not isinstance(value, Matrix) or self.entry is None:
            return {**self.through, self.name: place}
        rows, (i, j) = [list(row) for row in value.rows], self.entry
        rows[i][j] = place
        if self.domain.structure == "symmetric":
            rows[j][i] = place
        return {**self.through, self.name: Matrix(rows)}

    def unbroken(self) -> "Line":
        """With the places between whole numbers too."""
        if not self.domain.integer:
            return self
        return replace(self, domain=replace(self.domain, integer=False, members=()))

    def allows(self, place: Real) -> bool:
        if isinstance(place, fmpq):
            return place in self.domain
        return not self.domain.integer and middle(place) in self.domain

    def height(self, formula: Program, place: Real, budget: Budget) -> Real:
        return entries(formula(self.at(place), QUICK, budget))[0]

    def polynomial(self, formula: Program, budget: Budget) -> "Polynomial | None":
        """The formula along this line, if it looks like a polynomial. Beyond degree 2 it must be exact."""
        step = self._step()
        try:
            heights = [self.height(formula, self.origin + k * step, budget) for k in range(4)]
            if not arb(_differences(heights)[3]).contains(0):
                if not all(isinstance(height, fmpq) for height in heights):
                    return None
                heights += [self.height(formula, self.origin + k * step, budget) for k in range(4, _PROBES)]
        except ArithmeticError:
            return None
        *differences, last = _differences(heights)
        if not arb(last).contains(0) or (differences[3:] and not all(type(d) is fmpq for d in differences)):
            return None
        return Polynomial(self.origin, step, differences)

    def _step(self) -> fmpq:
        """Small enough to stay within a range, where a formula is most likely to be defined."""
        if self.domain.high is None or self.domain.integer:
            return ONE
        return (self.domain.high - self.origin) / _PROBES or -ONE / 1000


@dataclass(frozen=True)
class Polynomial:
    """Given by its forward differences at `origin`."""

    origin: fmpq
    step: fmpq
    differences: Sequence[Real]

    @property
    def degree(self) -> int:
        return max((k for k, each in enumerate(self.differences) if not arb(each).contains(0)), default=0)

    def turn(self) -> Real | None:
        """The vertex of a parabola."""
        if self.degree != 2:
            return None
        _, slope, bend = self.differences[:3]
        return self.origin + self.step * (fmpq(1, 2) - slope / bend)

    def roots(self) -> list[Real]:
        return [self.origin + self.step * steps for steps in self._roots_in_steps()]

    def _roots_in_steps(self) -> list[Real]:
        height, slope, bend = self.differences[:3]
        degree = self.degree
        if degree < 2:
            return [-height / slope] if degree else []
        if degree > 2:
            return self._exact_roots()
        centre = fmpq(1, 2) - slope / bend
        spread = centre * centre - 2 * height / bend
        if arb(spread).contains(0):
            return [centre]
        return [centre - root(spread, 2), centre + root(spread, 2)] if spread > ZERO else []

    def _exact_roots(self) -> list[Real]:
        total, basis = fmpq_poly([]), fmpq_poly([1])
        for k, difference in enumerate(self.differences):
            assert isinstance(difference, fmpq)
            total += basis * difference
            basis *= fmpq_poly([-k, 1]) / (k + 1)
        found: list[Real] = []
        for factor, _ in total.factor()[1]:
            if factor.degree() == 1:
                found.append(-factor[0] / factor[1])
            else:
                with_counts = cast("list[tuple[acb, int]]", factor.complex_roots())  # flint's hint is wrong
                found += [z.real for z, _ in with_counts if z.imag.is_zero()]
        return found


def lines_through(point: Point, names: set[str], rules: Rules, turn: int = 0) -> Iterator[Line]:
    """One for each of these variables, and a few for a vector or a matrix. `turn` picks which entries."""
    for name, domain in rules.domains:
        value = point[name]
        if name not in names or domain.role is not Role.VALUE or domain.structure not in ("", "symmetric"):
            continue
        if isinstance(value, fmpq):
            yield Line(point, name, domain)
        elif isinstance(value, Matrix):
            places = list(product(range(value.shape[0]), range(value.shape[1])))
            for k in range(min(_ENTRIES_MOVED, len(places))):
                yield Line(point, name, domain, places[(turn * _ENTRIES_MOVED + k) % len(places)])


def middle(place: Real) -> fmpq:
    return place if isinstance(place, fmpq) else place.mid().fmpq()


def _differences(heights: list[Real]) -> list[Real]:
    found = []
    while heights:
        found.append(heights[0])
        heights = [after - before for before, after in pairwise(heights)]
    return found
