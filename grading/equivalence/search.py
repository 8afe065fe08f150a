"""Where to look for a difference between two formulas, and in what order."""

from collections.abc import Iterator, Sequence
from itertools import product

from flint import fmpq

from grading.answers import ParsedAnswer
from grading.arithmetic.effort import Budget
from grading.arithmetic.programs import Point
from grading.equivalence import samples
from grading.equivalence.landmarks import landmark_points
from grading.forms import Rules
from grading.tree import Apply, walk, whole_constant

ENOUGH_POINTS = 8
_RATIONAL = frozenset({"+", "*", "neg", "/", "%", "pi", "e", "I", "eye", "vector", "matrix", "row"})
_RATIONAL |= {"matrix +", "matrix *", "transpose", "inv", "det", "trace"}


def points_to_try(
    rules: Rules, budget: Budget, formulas: Sequence[ParsedAnswer], agreed: list[Point]
) -> Iterator[Point]:
    """The caller adds to `agreed` as it goes. More points follow if by the end it holds too few."""
    domains = rules.domains
    finite = any(d.integer and d.low is not None and d.high is not None for _, d in domains)
    if not finite and all(map(_is_rational, formulas)):
        yield from samples.telling_points(domains)
    else:
        yield from usual_points(rules, budget, *formulas)
    if len(agreed) >= ENOUGH_POINTS:
        return
    for anchor, digits, side in product(agreed[:3], (0, 1, 2, 4, 7), (1, -1)):
        yield samples.nudged(anchor, domains, fmpq(side, 10**digits))
    for point in samples.scattered_points(domains):
        if len(agreed) >= 3 * ENOUGH_POINTS:
            return
        yield point


def _is_rational(formula: ParsedAnswer) -> bool:
    """Two different ratios of polynomials differ almost everywhere, so a few points tell them apart."""
    return all(
        node.op in _RATIONAL or (node.op in ("^", "matrix ^") and whole_constant(node.args[1]))
        for node in walk(formula.shaped.tree)
        if isinstance(node, Apply)
    )


def usual_points(rules: Rules, budget: Budget, *formulas: ParsedAnswer) -> Iterator[Point]:
    """The simplest come first, so that the first difference found makes the best counterexample."""
    yield from samples.simple_points(rules.domains)
    ordinary = samples.ordinary_points(rules.domains)
    yield from ordinary
    yield from samples.far_points(rules.domains)
    if not rules.shapes:
        trees = [formula.shaped.tree for formula in formulas]
        yield from landmark_points(trees, rules.domains, ordinary[0], budget)
