"""Points where a formula changes its behaviour, which no fixed sample could be trusted to hit.

max(0, 1 - |x - 200|) is zero almost everywhere, and sqrt(1 - (x - 300)^2) is defined almost nowhere.
Both give themselves away by a sum inside a function, so we look where such sums vanish or turn.
Of a vector or matrix only the first entry is moved, and it is put beside each landmark, never on it.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations, groupby, pairwise

from flint import arb, fmpq

from grading.arithmetic.effort import Budget, Precision
from grading.arithmetic.functions import COMPARISONS
from grading.arithmetic.matrices import Matrix, Value, entries
from grading.arithmetic.programs import Point, Program
from grading.arithmetic.reals import HALF, ONE, magnitude
from grading.arithmetic.sizes import SCALAR
from grading.declarations import Domains
from grading.domains import Domain, Role
from grading.equivalence.boundaries import irrational_root
from grading.tree import SERIES, Apply, Node, Variable, apply, number, variables_in, walk, whole_constant

_ARITHMETIC = frozenset(
    {"+", "*", "neg", "/", "%", "vector", "matrix", "row", "sum", "when", "indicator", "entry"}
)
_PIECEWISE = frozenset({"abs", "sign", "min", "max", "floor", "ceil", "relu", *COMPARISONS})
_BESIDE = fmpq(1, 1009)
_POWERS = (-6, -2, -1, 0, 1, 2, 3, 4, 8, 16, 64)
_LADDER = sorted(side * fmpq(10) ** power for side in (1, -1) for power in _POWERS)

Curve = Callable[[fmpq], arb]


def landmark_points(trees: list[Node], domains: Domains, start: Point, budget: Budget) -> Iterator[Point]:
    """Points that differ from `start` in one variable, then one that combines their landmarks."""
    nodes = [node for tree in trees for node in walk(tree) if isinstance(node, Apply)]
    piecewise = any(node.op.removeprefix("each ") in _PIECEWISE for node in nodes)
    has_arrays = any(domain.shape != SCALAR for _, domain in domains)
    if has_arrays and not piecewise:
        return
    switches: list[Node] = []
    for switch in (switch for tree in trees for switch in _switches(tree, inside=False)):
        budget.spend(len(switches))
        if switch not in switches:
            switches.append(switch)
    indices = [node.args[1] for node in nodes if node.op in SERIES]
    first_terms = {index.name: ONE for index in indices if isinstance(index, Variable)} | dict(start)
    programs = [(Program(switch), variables_in(switch)) for switch in switches]
    programs = [(program, used) for program, used in programs if used <= first_terms.keys()]
    has_boundaries = not has_arrays and any(node.op in COMPARISONS for node in nodes)
    combined = {}
    for name, domain in domains:
        if domain.role is not Role.VALUE or domain.structure:
            continue
        origin = entries(start[name])[0]
        assert isinstance(origin, fmpq)
        found = [
            (program, place)
            for program, used in programs
            if name in used
            for place in _landmarks(partial(_height, program, first_terms, name, budget), origin, piecewise)
        ]
        places = [place for _, place in found]
        if places and places[0] in domain and not has_arrays:
            combined[name] = places[0]
        for value in _around(sorted(places), domain):
            if not (has_arrays and value in places):
                yield {**start, name: _with_first(start[name], value)}
        if has_boundaries and not domain.integer:
            for program, place in found:
                root = irrational_root(program, first_terms, name, place, budget) if place in domain else None
                if root is not None:
                    yield {**start, name: root}
    if len(combined) > 1:
        yield {**start, **combined}


def _with_first(value: Value, first: fmpq) -> Value:
    if not isinstance(value, Matrix):
        return first
    top, *others = value.rows
    return Matrix([[first, *top[1:]], *others])


def _switches(node: Node, inside: bool) -> Iterator[Node]:
    """The sums on whose sign something may turn, innermost first."""
    if not isinstance(node, Apply):
        return
    op = node.op.removeprefix("each ")
    each = node.op.removesuffix(op)
    polynomial = op in _ARITHMETIC or (op == "^" and whole_constant(node.args[1]))
    for arg in node.args:
        yield from _switches(arg, inside or not polynomial)
    if op == "+" and inside:
        yield node
    elif op in ("min", "max", *COMPARISONS):
        yield from (apply(f"{each}+", x, apply(f"{each}neg", y)) for x, y in combinations(node.args, 2))
    elif op in ("asin", "acos", "atanh", "acosh", "floor", "ceil"):
        yield from (apply(f"{each}+", node.args[0], number(edge)) for edge in (-1, 1))


def _height(switch: Program, start: Point, name: str, budget: Budget, x: fmpq) -> arb:
    try:
        return arb(entries(switch({**start, name: _with_first(start[name], x)}, Precision.QUICK, budget))[0])
    except ArithmeticError:
        return arb.nan()


def _landmarks(curve: Curve, origin: fmpq, piecewise: bool) -> Iterator[fmpq]:
    """Where a line is zero. For a curve, where a parabola through it turns, and where it changes sign."""
    first, second, third = (curve(origin + step) for step in (0, 1, 2))
    bend, slope = first - 2 * second + third, second - first
    straight = bend.is_finite() and bend.contains(0)
    place = (-first / slope if straight else -slope / bend + HALF) + origin
    if place.is_finite() and magnitude(place) < 400:
        yield _rational(place)
    if piecewise and not straight:
        for (left, height), (right, next_height) in pairwise((x, curve(x)) for x in _LADDER):
            if height * next_height < 0:
                yield _crossing(curve, left, right, rising=height < 0)


def _crossing(curve: Curve, left: fmpq, right: fmpq, rising: bool) -> fmpq:
    for _ in range(24):
        middle = (left + right) / 2
        left, right = (middle, right) if (curve(middle) < 0) == rising else (left, middle)
    near = Fraction(int(left.p), int(left.q)).limit_denominator(100)
    simple = fmpq(near.numerator, near.denominator)
    return simple if curve(simple).is_zero() else left


def _rational(x: arb) -> fmpq:
    """The simple fraction that x stands for, so that a landmark at 1/3 is hit exactly."""
    simple = Fraction(int((x.mid() * 2**150).floor().fmpz()), 2**150).limit_denominator(10**18)
    return fmpq(simple.numerator, simple.denominator)


def _around(places: list[fmpq], domain: Domain) -> Iterable[fmpq]:
    values = [(left + right) / 2 for left, right in pairwise(places)]
    for place in places:
        step = ONE if domain.integer else _BESIDE * min(ONE, abs(place) or ONE)
        values += [place, place - step, place + step]
    if domain.integer:
        values = [fmpq(value.floor()) for value in values]
    return (value for value, _ in groupby(sorted(values)) if value in domain)
