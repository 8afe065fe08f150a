"""The points at which formulas are compared. They depend on the domains alone, and never change."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice, product
from math import prod
from random import Random

from flint import fmpq

from grading.arithmetic.matrices import Matrix, Value
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import ONE, Real
from grading.arithmetic.sizes import SCALAR
from grading.domains import Domain
from grading.forms import Domains

_SIMPLE = [fmpq(quarters, 4) for quarters in (8, 4, 12, -4, 2, 0, -8, 16, 1, 20, -12, 3, -2, 24, 6, 28, 32)]
_SCALES = [fmpq(10) ** power for power in (-9, -3, -1, 1, 2, 3, 6, 12)]
FEW = 400
_GRAIN = 1_000_003  # a prime, so that no drawn value is a round number


def drawn(domain: Domain, random: Random, scale: fmpq = ONE, side: int = 0) -> Value:
    """An unremarkable value, about `scale` from zero or from an end. `side` picks the sign, or the end."""
    if domain.shape != SCALAR:
        return _matrix(domain, lambda: fmpq(random.choice((-1, 1)) * random.randint(3, 40), 16) * scale)
    side = side or random.choice((-1, 1))
    size = fmpq(random.randint(_GRAIN // 4, 3 * _GRAIN), _GRAIN) * scale
    low, high = domain.low, domain.high
    if domain.integer:
        if low is not None and high is not None:
            return fmpq(random.randint(int(low.p), int(high.p)))
        size = fmpq((size * 4).floor())
    if low is not None and high is not None:
        share = size / 3 if scale == ONE else size / (3 + size)
        share *= fmpq(_GRAIN - 1, _GRAIN)
        return low + (high - low) * share if side > 0 else high - (high - low) * share
    return low + size if low is not None else high - size if high is not None else side * size


def _matrix(domain: Domain, entry: Callable[[], Real]) -> Matrix:
    rows = [[entry() for _ in range(domain.shape.columns)] for _ in range(domain.shape.rows)]
    if domain.symmetric:
        rows = [[rows[min(i, j)][max(i, j)] for j in range(len(rows))] for i in range(len(rows))]
    return Matrix(rows)


def _simple_values(domain: Domain) -> list[fmpq]:
    low, high = domain.low, domain.high
    near_ends = [end + step for end in (low, high) if end is not None for step in (0, 1, -1, 2, -2)]
    middle = [(low + high) / 2] if low is not None and high is not None else []
    return [value for value in dict.fromkeys([*_SIMPLE, *middle, *near_ends]) if value in domain]


def _every_point(domains: Domains) -> list[tuple[fmpq, ...]]:
    """All the points there are, if they are few: the faces of two dice, say."""
    spans = []
    for _, domain in domains:
        if not domain.integer or domain.low is None or domain.high is None or domain.high - domain.low > FEW:
            return []
        spans.append([fmpq(n) for n in range(int(domain.low.p), int(domain.high.p) + 1)])
    return list(product(*spans)) if prod(map(len, spans)) <= FEW else []


@lru_cache(maxsize=128)
def simple_points(domains: Domains) -> tuple[Point, ...]:
    """Points that a student can check by hand, the simplest first. Here variables are often equal."""
    if any(domain.shape != SCALAR for _, domain in domains):
        return ()
    names = [name for name, _ in domains]
    choices = [_simple_values(domain) for _, domain in domains]
    random = Random(1)
    rows = [
        tuple(values[(turn + stagger * i) % len(values)] for i, values in enumerate(choices))
        for turn in range(3)
        for stagger in (1, 0)
    ]
    rows += _every_point(domains)
    for turn in range(max(map(len, choices), default=0)):  # each value of each variable at least once
        rows.append(tuple(v[(turn + i * random.randrange(3)) % len(v)] for i, v in enumerate(choices)))
    for i, values in enumerate(choices):
        for value in values[:6]:
            if not any(row[i] == value for row in rows):
                rows.append((*rows[0][:i], value, *rows[0][i + 1 :]))
    return tuple(dict(zip(names, row, strict=True)) for row in dict.fromkeys(rows))


@lru_cache(maxsize=128)
def ordinary_points(domains: Domains) -> tuple[Point, ...]:
    """Points of moderate size, with every pattern of signs."""
    random = Random(2)
    signed = [name for name, d in domains if d.low is None and d.high is None and d.shape == SCALAR]
    patterns = list(islice(product((1, -1), repeat=len(signed)), 16))
    points = []
    for turn in range(max(6, len(patterns))):
        sides = dict(zip(signed[::-1][:4], patterns[turn % len(patterns)][::-1], strict=False))
        points.append({name: drawn(domain, random, side=sides.get(name, 0)) for name, domain in domains})
    return tuple(points)


@lru_cache(maxsize=128)
def far_points(domains: Domains) -> tuple[Point, ...]:
    """Points from tiny to huge: all variables together, then each against the others."""
    random = Random(3)
    names = [name for name, _ in domains]
    scalars = [name for name, domain in domains if domain.shape == SCALAR]
    scales = _SCALES if scalars == names else _SCALES[1::4]  # matrices are dear
    sides = (1, -1) if any((d.low is None) == (d.high is None) for _, d in domains) else (1,)
    plans = [dict.fromkeys(names, (scale, side)) for scale in scales for side in sides]
    if len(domains) > 1:
        plans += [{name: (scale, side)} for name in scalars for scale in _SCALES[1::4] for side in sides]
        plans += [{name: (random.choice(scales), 0) for name in scalars} for _ in range(2 * len(scalars))]
    return tuple(
        {name: drawn(domain, random, *plan.get(name, ())) for name, domain in domains} for plan in plans
    )


@lru_cache(maxsize=128)
def telling_points(domains: Domains) -> tuple[Point, ...]:
    """A few points, for formulas that cannot agree in one region and differ in another."""
    random = Random(5)
    far = [{name: drawn(domain, random, scale) for name, domain in domains} for scale in _SCALES[::7]]
    return (*simple_points(domains)[:4], *ordinary_points(domains)[:6], *far)


def scattered_points(domains: Domains) -> Iterator[Point]:
    """More points, for a key that is defined at few of the usual ones."""
    random = Random(4)
    scales = [ONE, ONE, ONE, fmpq(1, 5), fmpq(5), *_SCALES[1:6]]
    for _ in range(200):
        yield {name: drawn(domain, random, random.choice(scales)) for name, domain in domains}


def nudged(point: Point, domains: Domains, size: fmpq, *, integers: bool = False) -> Point:
    """A point close by, off any line or plane that `point` happens to lie on."""
    moved = dict(point)
    for position, (name, domain) in enumerate(domains):
        value = point[name]
        if isinstance(value, fmpq) and (integers or not domain.integer):
            step = size * fmpq(_GRAIN, _GRAIN + 271_829 * (position + 1) ** 2)
            inside = (x for x in (value + step, value - step) if domain.integer or x in domain)
            moved[name] = next(inside, value)
    return moved
