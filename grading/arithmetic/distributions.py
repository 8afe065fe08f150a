"""Small joint distributions with exact chances, on which formulas about random variables are tried.

They are skewed, every combination of values has some chance, and variables depend on each other unless
they are declared independent. A small seed gives a distribution that can be checked by hand.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise, product
from math import prod
from random import Random
from typing import NamedTuple

from flint import fmpq

from grading.arithmetic.reals import HALF, ONE, ZERO

SIMPLEST_SEEDS = 4  # below this, a variable has two values
SIMPLE_SEEDS = 100  # and below this its values are round, so that P(X > 0) is told from P(X ≥ 0)
_ENOUGH_OUTCOMES = 54


class Marginal(NamedTuple):
    kind: str  # "event", "free", or "standard": with mean 0 and variance 1
    seed: int
    copies: int  # more than one in a sample
    independent: bool


Atoms = list[tuple[fmpq, fmpq]]  # each chance and value
Table = list[tuple[fmpq, tuple[tuple[fmpq, ...], ...]]]  # each chance, and each variable's draws


@lru_cache(maxsize=1024)
def outcomes_of(marginals: tuple[Marginal, ...], wanted: tuple[int, ...]) -> Table:
    """The joint distribution of the variables at the positions wanted."""
    order, joint = _joint(marginals)
    places = [order.index(position) for position in wanted]
    chances: dict[tuple[int, ...], fmpq] = defaultdict(fmpq)
    draws = {}
    for chance, values in joint:
        key = tuple([id(values[place]) for place in places])  # rationals are slow to hash
        chances[key] += chance
        draws[key] = tuple([values[place] for place in places])
    return [(chance, draws[key]) for key, chance in chances.items()]


@lru_cache(maxsize=128)
def _joint(marginals: tuple[Marginal, ...]) -> tuple[list[int], Table]:
    """Independent variables come first, so that each of the others can depend on them all."""
    random = Random(repr(marginals))
    order = sorted(range(len(marginals)), key=lambda position: not marginals[position].independent)
    counts = _value_counts(marginals, random)
    table: Table = [(ONE, ())]
    for position in order:
        marginal = marginals[position]
        atoms = _atoms(marginal, counts[position], random)
        draws = [
            (prod([chance for chance, _ in draw], start=ONE), tuple([value for _, value in draw]))
            for draw in product(atoms, repeat=marginal.copies)
        ]
        chances = [[before * chance for chance, _ in draws] for before, _ in table]
        if not marginal.independent:
            _entangle(chances, random, is_simple=marginal.seed < SIMPLEST_SEEDS)
        table = [
            (chance, (*values, draw))
            for (_, values), row in zip(table, chances, strict=True)
            for chance, (_, draw) in zip(row, draws, strict=True)
        ]
    return order, table


def _value_counts(marginals: tuple[Marginal, ...], random: Random) -> list[int]:
    """How many values each variable takes: up to four, while the outcomes stay few."""
    counts = [2] * len(marginals)
    rich = [i for i, each in enumerate(marginals) if each.kind != "event" and each.seed >= SIMPLEST_SEEDS]
    random.shuffle(rich)
    for position in rich * 2:
        counts[position] += 1
        if prod(n**each.copies for n, each in zip(counts, marginals, strict=True)) > _ENOUGH_OUTCOMES:
            counts[position] -= 1
    return counts


def _atoms(marginal: Marginal, count: int, random: Random) -> Atoms:
    is_simple = marginal.seed < SIMPLE_SEEDS
    if marginal.kind == "standard":
        return _round_standard(count, random) if is_simple else _standard(count, random)
    weights = [random.randint(1, 3 if is_simple else 97) for _ in range(count)]
    if marginal.kind == "event":
        values = [ZERO, ONE]
    elif is_simple:
        others = random.sample((-2, -1, 1, 2, 3), count - 1)
        values = [fmpq(value) for value in sorted([0, *others])]
    else:
        scale = random.choice((ONE, ONE, ONE, fmpq(100), fmpq(1, 100)))
        centre = random.randint(-200, 200)
        values = [fmpq(centre + value, 101) * scale for value in random.sample(range(-250, 250), count)]
    return [(fmpq(weight, sum(weights)), value) for weight, value in zip(weights, values, strict=True)]


def _round_standard(count: int, random: Random) -> Atoms:
    if count == 2:
        return _two_values(ZERO, ONE, random.choice((ONE, fmpq(2), HALF)))
    kept = fmpq(1, random.choice((2, 4, 9)))
    others = _two_values(ZERO, 1 / kept, fmpq(random.randint(1, 3)))
    return [(ONE - kept, ZERO), *((chance * kept, value) for chance, value in others)]


def _standard(count: int, random: Random) -> Atoms:
    """Takes off one value at a time, and leaves the rest whatever mean and variance they must make up."""
    atoms: Atoms = []
    left, mean, variance = ONE, ZERO, ONE
    for _ in range(count - 2):
        share, gap = fmpq(1, random.randint(8, 15)), fmpq(random.choice((-1, 1)) * random.randint(2, 13), 7)
        atoms.append((left * share, mean + gap))
        shift = -share * gap / (1 - share)
        left, mean = left * (1 - share), mean + shift
        variance = (variance - share * gap**2) / (1 - share) - shift**2
    last = _two_values(mean, variance, fmpq(random.choice((3, 5, 7, 17, 23, 31, 47)), 11))
    return atoms + [(left * chance, value) for chance, value in last]


def _two_values(mean: fmpq, variance: fmpq, above: fmpq) -> Atoms:
    below = variance / above
    return [(above / (above + below), mean - below), (below / (above + below), mean + above)]


def _entangle(chances: list[list[fmpq]], random: Random, *, is_simple: bool) -> None:
    """Moves chance around the corners of rectangles, which leaves the sum of each row and column as it is."""
    rows, columns = list(range(len(chances))), list(range(len(chances[0])))
    random.shuffle(rows)
    random.shuffle(columns)
    for upper, lower in pairwise(rows):
        for left, right in pairwise(columns):
            if random.random() < 0.5:
                left, right = right, left
            share = HALF if is_simple else fmpq(random.randint(4, 15), 16)
            moved = min(chances[upper][left], chances[lower][right]) * share
            chances[upper][left] -= moved
            chances[lower][right] -= moved
            chances[upper][right] += moved
            chances[lower][left] += moved
