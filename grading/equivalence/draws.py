"""Draws one value for each variable of a form."""

from collections.abc import Callable, Mapping
from random import Random

from flint import fmpq

from grading.arithmetic import matrices
from grading.arithmetic.distributions import SIMPLE_SEEDS
from grading.arithmetic.matrices import Matrix, Value
from grading.arithmetic.reals import ONE, ZERO, Real, total
from grading.arithmetic.sizes import SCALAR, Side
from grading.arithmetic.steps import Point
from grading.declarations import Domains
from grading.domains import LARGEST_SIZE, Domain, Role

GRAIN = 1_000_003  # a prime, so that no drawn value is a round number
_ENTRY_GRAIN = 10_007  # likewise, and small enough for an inverse to stay exact
SIZE_TURNS = 2 * LARGEST_SIZE  # in which any two sizes come in both orders

Plan = Mapping[str, tuple[fmpq, int]]  # the scale and side of each variable, where they are not the usual


def drawn_point(domains: Domains, random: Random, turn: int, plan: Plan) -> Point:
    """`turn` picks the sizes, which are unequal, and whether the free indices are equal."""
    point: dict[str, Value] = dict(sizes_at(domains, turn))
    for position, (name, domain) in enumerate(domains):
        if domain.role is Role.INDEX:
            count = side_at(point, domain.of)
            point[name] = fmpq((position, turn // 3, random.randrange(count))[turn % 3] % count + 1)
        elif name not in point:
            point[name] = drawn(domain, random, *plan.get(name, ()), sizes=point)
    return point


def sizes_at(domains: Domains, turn: int) -> dict[str, fmpq]:
    """The first turn gives 2, 3 and so on, and the seventh 3, 2 and so on."""
    step = (1, 4, 2, 3)[turn // LARGEST_SIZE % 4]
    sizes = {}
    for position, (name, domain) in enumerate(item for item in domains if item[1].role is Role.SIZE):
        size = fmpq((turn + 1 + position * step) % LARGEST_SIZE + 1)
        sizes[name] = size if size in domain else size - 3
    return sizes


def side_at(point: Point, side: Side) -> int:
    return side if isinstance(side, int) else int(str(point[side]))


def drawn(
    domain: Domain, random: Random, scale: fmpq = ONE, side: int = 0, *, sizes: Point | None = None
) -> Value:
    """An unremarkable value, about `scale` from zero or from an end. `side` picks the sign, or the end."""
    if domain.role in (Role.RANDOM, Role.EVENT):
        return fmpq(random.randrange(SIMPLE_SEEDS, GRAIN))
    if domain.shape == SCALAR:
        return _number(domain, random, scale, side)
    return array(domain, sizes or {}, random, lambda: _entry(domain, random, scale, side))


def _number(domain: Domain, random: Random, scale: fmpq, side: int) -> fmpq:
    if domain.members:
        return random.choice(domain.members)
    side = side or random.choice((-1, 1))
    size = fmpq(random.randint(GRAIN // 4, 3 * GRAIN), GRAIN) * scale
    low, high = domain.low, domain.high
    if domain.integer:
        if low is not None and high is not None:
            return fmpq(random.randint(int(low.p), int(high.p)))
        size = fmpq((size * 4).floor())
    if low is not None and high is not None:
        share = size / 3 if scale == ONE else size / (3 + size)
        share *= fmpq(GRAIN - 1, GRAIN)
        return low + (high - low) * share if side > 0 else high - (high - low) * share
    return low + size if low is not None else high - size if high is not None else side * size


def _entry(domain: Domain, random: Random, scale: fmpq, side: int) -> fmpq:
    if domain.members and side:
        return domain.members[-1 if side > 0 else 0]
    if domain.integer:  # counts are small, and often zero
        return _number(domain, random, scale / random.choice((1, 2, 4, 8)), side)
    if domain.low is not None or domain.high is not None:
        return _number(domain, random, scale, side)
    size = random.randint(_ENTRY_GRAIN // 5, 5 * _ENTRY_GRAIN // 2)
    return fmpq(random.choice((-1, 1)) * size, _ENTRY_GRAIN) * scale


def array(domain: Domain, sizes: Point, random: Random, entry: Callable[[], Real]) -> Matrix:
    """A vector or matrix that has the domain's structure, made of such entries."""
    height, width = (side_at(sizes, side) for side in domain.shape)
    if domain.structure in ("one-hot", "probability"):
        if domain.shape.is_column:
            return matrices.column(*_adding_to_one(domain, height, random, entry))
        return Matrix([_adding_to_one(domain, width, random, entry) for _ in range(height)])
    if domain.structure == "diagonal":
        return matrices.diagonal(*(entry() for _ in range(height)))
    rows = [[entry() for _ in range(width)] for _ in range(height)]
    if domain.structure == "symmetric":
        rows = [[rows[min(i, j)][max(i, j)] for j in range(height)] for i in range(height)]
    if domain.structure == "positive definite":
        lower = Matrix([[x if j <= i else ZERO for j, x in enumerate(row)] for i, row in enumerate(rows)])
        square = matrices.multiply(lower, matrices.transpose(lower))
        assert isinstance(square, Matrix)
        return square
    return Matrix(rows)


def _adding_to_one(domain: Domain, count: int, random: Random, entry: Callable[[], Real]) -> list[Real]:
    if domain.structure == "one-hot":
        hot = random.randrange(count)
        return [ONE if position == hot else ZERO for position in range(count)]
    weights = [entry() for _ in range(count)]
    whole = total(*weights)
    return [weight / whole for weight in weights]


def redrawn(point: Point, name: str, domains: Domains, random: Random) -> Point:
    """The point with another value, of the same size, for one variable that is not itself a size."""
    domain = dict(domains)[name]
    if domain.role is Role.INDEX:
        return {**point, name: fmpq(side_at(point, name) % side_at(point, domain.of) + 1)}
    return {**point, name: drawn(domain, random, sizes=point)}
