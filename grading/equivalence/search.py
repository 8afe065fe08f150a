"""Where to look for a difference between two formulas, and in what order."""

from collections.abc import Iterator, Sequence
from itertools import product

from flint import fmpq

from grading.answers import ParsedAnswer
from grading.arithmetic.effort import Budget
from grading.arithmetic.programs import Point
from grading.domains import Role
from grading.equivalence import samples
from grading.equivalence.landmarks import landmark_points
from grading.forms import Rules
from grading.tree import Apply, variables_in, walk, whole_constant

ENOUGH_POINTS = 8
_RATIONAL = frozenset({"+", "*", "neg", "/", "%", "pi", "e", "I", "eye", "vector", "matrix", "row"})
_RATIONAL |= {
    "matrix +",
    "matrix *",
    "transpose",
    "inv",
    "det",
    "trace",
    "only entry",
    "zeros",
    "diag",
    "spine",
}
_RATIONAL |= {"entry", "row as a column", "nothing", "sum", "prod", "sum of entries", "prod of entries"}
_RATIONAL |= {"each +", "each *", "each /", "E", "Var", "Cov", "P", "and", "or", "not"}
_RATIONAL |= {"laws", "free", "standard", "event"}


def points_to_try(
    rules: Rules, budget: Budget, formulas: Sequence[ParsedAnswer], agreed: list[Point]
) -> Iterator[Point]:
    """The caller adds to `agreed` as it goes. More points follow if by the end it holds too few."""
    domains = rules.domains
    finite = any(
        d.integer and d.low is not None and d.high is not None and d.role is not Role.SIZE for _, d in domains
    )
    if not finite and all(map(_is_rational, formulas)):
        yield from samples.telling_points(domains)
    else:
        yield from usual_points(rules, budget, *formulas)
    yield from _with_large_sizes(rules, formulas)
    if len(agreed) >= ENOUGH_POINTS:
        return
    for anchor, digits, side in product(agreed[:3], (0, 1, 2, 4, 7), (1, -1)):
        yield samples.nudged(anchor, domains, fmpq(side, 10**digits))
    for point in samples.scattered_points(domains):
        if len(agreed) >= 3 * ENOUGH_POINTS:
            return
        yield point


def _with_large_sizes(rules: Rules, formulas: Sequence[ParsedAnswer]) -> Iterator[Point]:
    """Sizes are kept small only for the sake of what has those sizes, which these formulas may not use."""
    if not rules.scope.sizes:
        return
    used = set().union(*(variables_in(formula.shaped.tree) for formula in formulas))
    if used.isdisjoint({*rules.shapes, *rules.scope.indices}):
        start = samples.ordinary_points(rules.domains)[0]
        for size in (7, 1000):
            yield {**start, **{name: fmpq(size + i) for i, name in enumerate(sorted(rules.scope.sizes))}}


def _is_rational(formula: ParsedAnswer) -> bool:
    """Two different ratios of polynomials differ almost everywhere, so a few points tell them apart."""
    return all(
        node.op in _RATIONAL or (node.op in ("^", "matrix ^", "each ^") and whole_constant(node.args[1]))
        for node in walk(formula.shaped.tree)
        if isinstance(node, Apply)
    )


def usual_points(rules: Rules, budget: Budget, *formulas: ParsedAnswer) -> Iterator[Point]:
    """The simplest come first, so that the first difference found makes the best counterexample."""
    yield from samples.simple_points(rules.domains)
    ordinary = samples.ordinary_points(rules.domains)
    yield from ordinary
    yield from samples.far_points(rules.domains)
    trees = [formula.shaped.tree for formula in formulas]
    yield from landmark_points(trees, rules.domains, ordinary[0], budget)
