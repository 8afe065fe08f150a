"""Finds lines that cross the boundary of a key. Random points would miss every equation."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from flint import arb, fmpq

from grading.arithmetic.effort import Budget
from grading.arithmetic.programs import Point, Program
from grading.arithmetic.reals import Real
from grading.equivalence import samples
from grading.forms import Rules
from grading.relations.lines import Line, lines_through, middle
from grading.relations.statements import Statement
from grading.tree import variables_in

_SWEEPS = 6
_GRAIN = 1 << 40


def names_in(*statements: Statement) -> set[str]:
    """The variables on which any of them depends."""
    gaps = (claim.gap for statement in statements for claim in statement.claims)
    return {name for gap in gaps for name in variables_in(gap.shaped.tree)}


def crossings(key: Statement, rules: Rules, budget: Budget) -> Iterator[tuple[Line, Real]]:
    """Lines, each with a place on it where the two sides of one of the key's claims are equal."""
    domains, names = rules.domains, names_in(key)
    ordinary = samples.ordinary_points(domains)
    points = chain(ordinary, _near_the_centre(key, ordinary[0], rules, budget), samples.far_points(domains))
    for turn, point in enumerate(chain(points, islice(samples.scattered_points(domains), 50))):
        for line in lines_through(point, names, rules, turn):
            for claim in key.claims:
                curve = line.polynomial(claim.gap.program, budget)
                for place in curve.roots() if curve else ():
                    # The boundary of n > 184.4 lies between two whole numbers.
                    if line.unbroken().allows(place) and _is_zero(line, claim.gap.program, place, budget):
                        yield line, place


def _near_the_centre(key: Statement, point: Point, rules: Rules, budget: Budget) -> Iterator[Point]:
    """A small circle far from the origin is crossed only by lines that pass near its centre."""
    for claim in key.claims:
        for turn in range(_SWEEPS):
            for start in lines_through(point, names_in(key), rules, turn):
                line = replace(start, through=point)
                curve = line.polynomial(claim.gap.program, budget)
                vertex = curve.turn() if curve else None
                if vertex is not None and line.allows(place := _short(vertex)):
                    point = line.at(place)
        for size in (fmpq(1, 3), fmpq(-1, 10), fmpq(1, 100), fmpq(-1, 10**4)):
            yield samples.nudged(point, rules.domains, size)
        yield point


def _short(place: Real) -> fmpq:
    """The place, or a fraction near it that is cheap to go on computing with."""
    if isinstance(place, fmpq) and place.q < _GRAIN:
        return place
    return fmpq((middle(place) * _GRAIN).floor(), _GRAIN)


def _is_zero(line: Line, gap: Program, place: Real, budget: Budget) -> bool:
    try:
        return bool(arb(line.height(gap, place, budget)).contains(0))
    except ArithmeticError:
        return False
