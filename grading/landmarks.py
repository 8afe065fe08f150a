"""Points where a formula changes its behaviour, which no fixed sample could be trusted to hit.

max(0, 1 - |x - 200|) is zero almost everywhere, and sqrt(1 - (x - 300)^2) is defined almost nowhere.
Both give themselves away by a sum inside a function, so we look where such sums vanish or turn.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations, islice, pairwise

from flint import arb, fmpq

from grading.domains import Domain
from grading.forms import Domains
from grading.programs import Budget, Point, Precision, Program
from grading.reals import HALF, ONE, magnitude
from grading.tree import Apply, Node, Number, Variable, apply, number, variables_in

MOST_SWITCHES = 24
_SMOOTH = frozenset({"+", "*", "neg", "/", "%", "vector", "matrix", "row"})
_BESIDE = fmpq(1, 1009)


def landmark_points(trees: Iterable[Node], domains: Domains, start: Point, budget: Budget) -> Iterator[Point]:
    """Points that differ from `start` in one variable, then one that combines their landmarks."""
    switches = dict.fromkeys(switch for tree in trees for switch in _switches(tree, inside=False))
    places: dict[str, dict[fmpq, None]] = {name: {} for name, _ in domains}
    combined = dict(start)
    for switch in islice(switches, MOST_SWITCHES):
        program, involved = Program(switch), variables_in(switch)
        for name, domain in domains:
            place = _landmark(program, start, name, budget) if name in involved else None
            if place is not None:
                if not places[name] and place in domain:
                    combined[name] = place
                places[name][place] = None
    for name, domain in domains:
        for value in _around(sorted(places[name]), domain):
            yield {**start, name: value}
    if sum(map(bool, places.values())) > 1:
        yield combined


def _switches(node: Node, inside: bool) -> Iterator[Node]:
    """Innermost first."""
    if not isinstance(node, Apply):
        return
    whole_power = node.op == "^" and isinstance(node.args[1], Number) and node.args[1].value.q == 1
    for arg in node.args:
        if not isinstance(arg, Number | Variable):
            yield from _switches(arg, inside or not (whole_power or node.op in _SMOOTH))
    if node.op == "+" and inside:
        yield node
    elif node.op in ("min", "max"):
        yield from (apply("+", x, apply("neg", y)) for x, y in combinations(node.args[:5], 2))
    elif node.op in ("asin", "acos", "atanh", "acosh", "floor", "ceil"):
        yield from (apply("+", node.args[0], number(edge)) for edge in (-1, 1))


def _landmark(switch: Program, start: Point, name: str, budget: Budget) -> fmpq | None:
    """Fit a parabola along one variable. Return its turning point or, if it is a line, its zero."""
    x = start[name]
    try:
        heights = [switch({**start, name: x + step}, Precision.QUICK, budget) for step in (0, 1, 2)]  # type: ignore[operator]
    except ArithmeticError:
        return None
    first, second, third = (arb(height) for height in heights)  # type: ignore[arg-type]
    bend, slope = first - 2 * second + third, second - first
    offset = -first / slope if bend.contains(0) else HALF - slope / bend
    return _rational(offset + x)  # type: ignore[operator]


def _rational(x: arb) -> fmpq | None:
    """The simplest fraction that x could be, so that a landmark at 1/3 is hit exactly."""
    if not x.is_finite() or magnitude(x) > 100:
        return None
    scaled = Fraction(int((x.mid() * 2**150).floor().fmpz()), 2**150).limit_denominator(10**18)
    return fmpq(scaled.numerator, scaled.denominator)


def _around(places: list[fmpq], domain: Domain) -> Iterator[fmpq]:
    values = [(left + right) / 2 for left, right in pairwise(places)]
    for place in places:
        step = ONE if domain.integer else _BESIDE * min(ONE, abs(place) or ONE)
        values += [place, place - step, place + step]
    if domain.integer:
        values = [fmpq(value.floor()) for value in values]
    return (value for value in dict.fromkeys(values) if value in domain)
