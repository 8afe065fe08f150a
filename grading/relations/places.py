"""The places on a line at which two statements are worth comparing."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from flint import arb, fmpq

from grading.arithmetic.effort import Budget
from grading.arithmetic.programs import Program
from grading.arithmetic.reals import ONE, Real, magnitude
from grading.relations.lines import Line, Polynomial, middle
from grading.relations.statements import HOLDS_FOR, Claim
from grading.tree import Apply, Node, Number, apply, is_op, variables_in, walk

LADDER = [fmpq(0), *(side * fmpq(10) ** power for side in (1, -1) for power in (-6, -1, 0, 1, 2, 3, 6, 12))]

_HAIR = fmpq(1, 10**30)
_MOST_SUMS = 12
_HALVINGS = 80


def inner_sums(claims: Iterable[Claim], names: set[str]) -> list[Program]:
    """The sums within a function, a power or a divisor. Where one is zero, a claim may turn."""
    found: list[Node] = []
    for claim in claims:
        for node in walk(claim.gap.shaped.tree):
            if isinstance(node, Apply) and _may_turn(node) and variables_in(node):
                found += [inner for inner in walk(node) if is_op(inner, "+")] or node.args
                if node.op in ("min", "max", *HOLDS_FOR):
                    found += [apply("+", x, apply("neg", y)) for x, y in pairwise(node.args)]
    varying = [node for node in dict.fromkeys(found) if set() < variables_in(node) <= names]
    return list(map(Program, varying[:_MOST_SUMS]))


def _may_turn(node: Apply) -> bool:
    if node.op == "^":
        exponent = node.args[1]
        return not (isinstance(exponent, Number) and exponent.value == 2)
    return node.op not in ("+", "*", "neg", "matrix")


def sharp_roots(curves: Iterable[Polynomial | None]) -> list[Real]:
    """Their roots, without repeats, and without any that is too vague or too far away to try."""
    roots = (place for curve in curves if curve for place in curve.roots())
    return list({middle(place): place for place in roots if _is_sharp(arb(place))}.values())


def _is_sharp(place: arb) -> bool:
    return place.is_finite() and magnitude(place) < 400 and bool(place.rad() < (abs(place) + 1) * _HAIR)


def between_and_beside(roots: list[Real], line: Line) -> list[fmpq]:
    """Places off the boundary, those that are easiest to check by hand first."""
    centres = sorted(map(middle, roots))
    places = [line.origin, *(fmpq(centre.floor() + step) for centre in centres for step in (-1, 0, 1))]
    places += [(left + right) / 2 for left, right in pairwise(centres)]
    places += [end for end in (line.domain.low, line.domain.high) if end is not None]
    places += [centre + side * _HAIR * (abs(centre) + ONE) for centre in centres for side in (1, -1)]
    return [place for place in dict.fromkeys(places) if place not in centres]


def changes_of_sign(
    gap: Program, key: Sequence[Program], line: Line, places: list[fmpq], budget: Budget
) -> Iterator[Real]:
    """Tight balls in which the gap passes through zero, between places where no gap of the key does."""

    def height(place: Real, of: Program = gap) -> arb:
        try:
            return arb(line.height(of, place, budget))
        except ArithmeticError:
            return arb.nan()

    for (left, low), (right, high) in pairwise((place, height(place)) for place in places):
        if not low * high < 0 or any(height(left, each) * height(right, each) < 0 for each in key):
            continue
        if right - left < 4 * _HAIR * (abs(left) + ONE):  # around a root that is known
            continue
        for _ in range(_HALVINGS):
            half = (left + right) / 2
            left, right = (half, right) if (height(half) < 0) == (low < 0) else (left, half)
        ball = arb(left).union(arb(right))
        if abs(height(ball)) < (abs(low) + abs(high)) / 10**6:  # neither a pole nor a jump
            yield ball
