"""Whether a statement holds at one point."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from flint import arb, fmpq

from grading.answers import TOO_HARD
from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.programs import Point, Program
from grading.arithmetic.reals import ONE, Pole, Real, Undefined, Unsure, sign
from grading.errors import Unreadable
from grading.relations.lines import Line, middle
from grading.relations.statements import HOLDS_FOR, Claim, Statement

_STRIDE = fmpq(1, 10**5)


class Truth(Enum):
    HOLDS = auto()
    FAILS = auto()
    UNDEFINED = auto()
    POLE = auto()  # undefined, but only where a divisor vanishes
    UNSURE = auto()


# Which truth prevails among claims that must all hold, and among cases of which one must.
_OF_ALL = (Truth.FAILS, Truth.UNDEFINED, Truth.POLE, Truth.UNSURE, Truth.HOLDS)
_OF_ANY = (Truth.HOLDS, Truth.UNSURE, Truth.POLE, Truth.FAILS, Truth.UNDEFINED)


def truth_of(statement: Statement, sign_of: Callable[[Program], int]) -> Truth:
    """`sign_of` gives the sign of a claim's gap at the point in question."""
    cases = (min((_truth(claim, sign_of) for claim in case), key=_OF_ALL.index) for case in statement.cases)
    return min(cases, key=_OF_ANY.index)


def _truth(claim: Claim, sign_of: Callable[[Program], int]) -> Truth:
    try:
        side = sign_of(claim.gap.program)
    except Undefined as fault:
        return Truth.POLE if isinstance(fault, Pole) else Truth.UNDEFINED
    except Unsure:
        return Truth.UNSURE
    return Truth.HOLDS if side in HOLDS_FOR[claim.sign] else Truth.FAILS


def sign_on_line(line: Line, place: Real, is_a_root: bool, budget: Budget, gap: Program) -> int:
    """At a root, a ball around zero counts as zero if the gap is plainly wider just beside it."""
    height = line.height(gap, place, budget)
    if is_a_root and isinstance(height, arb) and height.contains(0):
        centre = middle(place)
        for step in (_STRIDE, -_STRIDE):
            with suppress(ArithmeticError):
                if sign(line.height(gap, centre + step * (abs(centre) + ONE), budget)):
                    return 0
    return sign(height)


def exact_sign(point: Point, budget: Budget, gap: Program) -> int:
    """Zero only if no precision tells it from zero. Raises Unreadable if that is too much work."""
    for precision in Precision:
        with working_at(precision), suppress(Unsure):
            try:
                (height,) = entries(gap(point, precision, budget))
            except Exhausted:
                break
            vanishes = isinstance(height, arb) and height.contains(0) and height.rad() < arb(2) ** -2048
            if vanishes and precision is Precision.DEEP and not gap.lost_a_term:
                return 0
            return sign(height)
    raise Unreadable(TOO_HARD)
