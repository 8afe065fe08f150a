"""The points at which formulas are compared. They depend on the domains alone, and never change."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice, product
from math import prod
from random import Random

from flint import arb, fmpq

from grading.arithmetic.matrices import Matrix
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import ONE
from grading.arithmetic.sizes import SCALAR
from grading.declarations import Domains
from grading.domains import Domain, Role
from grading.equivalence.draws import GRAIN, SIZE_TURNS, drawn_point

_SIMPLE = [fmpq(quarters, 4) for quarters in (8, 4, 12, -4, 2, 0, -8, 16, 1, 20, -12, 3, -2, 24, 6, 28, 32)]
_SCALES = [fmpq(10) ** power for power in (-9, -3, -1, 1, 2, 3, 6, 12)]
FEW = 400
_SMALL_SIZES = (0, 6)  # the turns at which they are


def has_data(domains: Domains) -> bool:
    """Whether there are vectors, matrices or their sizes."""
    return any(domain.shape != SCALAR or domain.role is Role.SIZE for _, domain in domains)


def simple_values(domain: Domain) -> list[fmpq]:
    low, high = domain.low, domain.high
    near_ends = [end + step for end in (low, high) if end is not None for step in (0, 1, -1, 2, -2)]
    middle = [(low + high) / 2] if low is not None and high is not None else []
    return [
        value for value in dict.fromkeys([*_SIMPLE, *domain.members, *middle, *near_ends]) if value in domain
    ]


def _every_point(domains: Domains) -> list[tuple[fmpq, ...]]:
    """All the points there are, if they are few: the faces of two dice, say."""
    spans = []
    for _, domain in domains:
        if not domain.integer or domain.low is None or domain.high is None or domain.high - domain.low > FEW:
            return []
        spans.append(domain.members or tuple(map(fmpq, range(int(domain.low.p), int(domain.high.p) + 1))))
    return list(product(*spans)) if prod(map(len, spans)) <= FEW else []


@lru_cache(maxsize=128)
def simple_points(domains: Domains) -> tuple[Point, ...]:
    """Points that a student can check by hand, the simplest first. Here variables are often equal."""
    if has_data(domains):
        return ()
    names = [name for name, _ in domains]
    choices = [simple_values(domain) for _, domain in domains]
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
    for turn in range(max(_usual_count(domains), len(patterns))):
        sides = dict(zip(signed[::-1][:4], patterns[turn % len(patterns)][::-1], strict=False))
        points.append(drawn_point(domains, random, turn, {name: (ONE, side) for name, side in sides.items()}))
    return tuple(points)


def _usual_count(domains: Domains) -> int:
    """Sizes need more points, and so do labels and indices, which take few values."""
    if not has_data(domains):
        return 6
    if any(domain.role is Role.INDEX or (domain.integer and domain.shape != SCALAR) for _, domain in domains):
        return SIZE_TURNS + 4
    return SIZE_TURNS if any(domain.role is Role.SIZE for _, domain in domains) else 6


@lru_cache(maxsize=128)
def far_points(domains: Domains) -> tuple[Point, ...]:
    """Points from tiny to huge: all variables together, then each against the others."""
    random = Random(3)
    names = [name for name, _ in domains]
    scalars = [name for name, domain in domains if domain.shape == SCALAR and domain.role is Role.VALUE]
    scales = _SCALES if scalars == names else _SCALES[1::4]  # matrices and distributions are dear
    sides = (1, -1) if any((d.low is None) == (d.high is None) for _, d in domains) else (1,)
    plans = [dict.fromkeys(names, (scale, side)) for scale in scales for side in sides]
    if len(domains) > 1:
        plans += [{name: (scale, side)} for name in scalars for scale in _SCALES[1::4] for side in sides]
        plans += [{name: (random.choice(scales), 0) for name in scalars} for _ in range(2 * len(scalars))]
    if has_data(domains):  # each product of entries is then near 1 at some point
        plans += [dict.fromkeys(names, (scale, 0)) for scale in (fmpq(1, 3), fmpq(1, 10), fmpq(4))]
    return tuple(drawn_point(domains, random, _SMALL_SIZES[i % 2], plan) for i, plan in enumerate(plans))


@lru_cache(maxsize=128)
def telling_points(domains: Domains) -> tuple[Point, ...]:
    """A few points, for formulas that cannot agree in one region and differ in another."""
    random = Random(5)
    plans = [{name: (scale, 0) for name, _ in domains} for scale in _SCALES[::7]]
    far = [drawn_point(domains, random, turn, plan) for turn, plan in zip(_SMALL_SIZES, plans, strict=True)]
    return (*simple_points(domains)[:4], *ordinary_points(domains)[: _usual_count(domains)], *far)


def scattered_points(domains: Domains) -> Iterator[Point]:
    """More points, for a key that is defined at few of the usual ones."""
    random = Random(4)
    scales = [ONE, ONE, ONE, fmpq(1, 5), fmpq(5), *_SCALES[1:6]]
    for turn in range(200):
        yield drawn_point(domains, random, turn, {name: (random.choice(scales), 0) for name, _ in domains})


def nudged(point: Point, domains: Domains, size: fmpq, *, integers: bool = False) -> Point:
    """A point close by, off any line or plane that `point` happens to lie on."""
    moved = dict(point)
    for position, (name, domain) in enumerate(domains):
        value = point[name]
        if domain.role is not Role.VALUE or (domain.integer and not integers):
            continue
        step = size * fmpq(GRAIN, GRAIN + 271_829 * (position + 1) ** 2)
        if isinstance(value, arb):  # on an irrational boundary
            value = value.mid().fmpq()
        if isinstance(value, fmpq):
            inside = (x for x in (value + step, value - step) if domain.integer or x in domain)
            moved[name] = next(inside, value)
        elif isinstance(value, Matrix) and domain.integer:
            moved[name] = _nudged_inwards(value, domain, step)
    return moved


def _nudged_inwards(labels: Matrix, domain: Domain, step: fmpq) -> Matrix:
    steps = (step * fmpq(place + 2, place + 1) for place in count())
    return labels.map(lambda x: x - next(steps) if x == domain.high else x + next(steps))
