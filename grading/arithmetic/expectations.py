"""E, Var, Cov and P, as exact sums over a small finite distribution.

At a point, the value of a random variable is a whole number that picks its distribution. Inside an
operator, each outcome in turn is bound to `drawn_name`.

A law is a tree. Its operation is "event", "free" (any mean and variance) or "standard", and its arguments
are the variable, its mean, its variance, the size of a sample (else NOTHING), and 1 if it is independent.
"""

from collections.abc import Sequence
from operator import mul
from typing import Any

from flint import fmpq

from grading.arithmetic import reals
from grading.arithmetic.distributions import Marginal, outcomes_of
from grading.arithmetic.matrices import Value, column
from grading.arithmetic.reals import ZERO, Real, Undefined
from grading.arithmetic.steps import Compile, Point, Spend, Step
from grading.tree import NOTHING, Apply, Node, Number, Variable, apply, children, number, variables_in

OPERATORS = ("E", "Var", "Cov", "P")
MOST_DRAWS = 10  # of all random variables together, since each doubles the outcomes

Outcome = tuple[fmpq, dict[str, Value]]  # its chance, and the value of each variable


def law(name: str, kind: str, moments: Sequence[Node], size: Node, *, independent: bool) -> Apply:
    mean, variance = moments or (number(0), number(1))
    return apply(kind, Variable(name), mean, variance, size, number(independent))


def as_independent(law: Apply) -> Apply:
    return apply(law.op, *law.args[:-1], number(1))


def drawn_name(name: str) -> str:
    return f"{name} as drawn"


class _Law:
    def __init__(self, tree: Node, compiled: Compile) -> None:
        variable, mean, variance, size, independent = children(tree)
        assert isinstance(tree, Apply)
        assert isinstance(variable, Variable)
        self.name, self._kind, self._independent = variable.name, tree.op, independent == number(1)
        self._mean, self._variance = compiled(mean), compiled(variance)
        self._size = None if size == NOTHING else compiled(size)

    def marginal(self, point: Point) -> Marginal:
        seed: Any = point[self.name]
        copies = int(self._size(point).floor()) if self._size else 1
        if copies > MOST_DRAWS:
            raise Undefined(f"a sample of more than {MOST_DRAWS} has too many outcomes")
        return Marginal(self._kind, int(seed.floor()), copies, self._independent)

    def values(self, point: Point, draws: Sequence[tuple[fmpq, ...]]) -> list[Value]:
        """The variable in each outcome, given its draws with mean 0 and variance 1."""
        mean, spread = self._mean(point), reals.root(self._variance(point), 2)
        if self._size:
            return [column(*[mean + spread * z for z in draw]) for draw in draws]
        return [mean + spread * z for (z,) in draws]


class Distribution:
    """The joint distribution of some of the random variables."""

    def __init__(self, laws: Sequence[Node], names: set[str], compiled: Compile) -> None:
        self._laws = [_Law(each, compiled) for each in laws]
        self._wanted = tuple(i for i, each in enumerate(self._laws) if each.name in names)

    def outcomes(self, point: Point) -> list[Outcome]:
        table = outcomes_of(tuple(each.marginal(point) for each in self._laws), self._wanted)
        found: list[Outcome] = [(chance, {}) for chance, _ in table]
        for place, position in enumerate(self._wanted):
            each = self._laws[position]
            name, values = drawn_name(each.name), each.values(point, [draws[place] for _, draws in table])
            for (_, outcome), value in zip(found, values, strict=True):
                outcome[name] = value
        return found


def expectation(node: Apply, compiled: Compile, spend: Spend) -> Step:
    *bodies, laws, price = node.args
    assert isinstance(price, Number)
    random = {drawn_name(name): name for law in children(laws) for name in variables_in(children(law)[0])}
    used = variables_in(node)
    distribution = Distribution(children(laws), {random[name] for name in used & random.keys()}, compiled)
    steps, given = list(map(compiled, bodies)), sorted(used - random.keys())
    known: dict[tuple[int, ...], tuple[list[Value], Real]] = {}

    def step(point: Point) -> Real:
        # The inner E of E[(X - E[X])^2] is the same for every outcome of the outer one.
        inputs = [point[name] for name in given]
        key = tuple(map(id, inputs))
        if key not in known:
            outcomes = distribution.outcomes(point)
            spend(len(outcomes) * int(price.value.p))
            points = [{**point, **outcome} for _, outcome in outcomes]
            columns = [list(map(each, points)) for each in steps]
            known[key] = inputs, _summary(node.op, [chance for chance, _ in outcomes], columns)
        return known[key][1]

    return step


def _summary(op: str, chances: list[fmpq], columns: list[list[Real]]) -> Real:
    def mean(*factors: list[Real]) -> Real:
        values = map(mul, *factors) if len(factors) > 1 else factors[0]
        return reals.total(ZERO, *map(mul, chances, values))

    first, last = columns[0], columns[-1]
    if op in ("Var", "Cov"):
        return reals.bounded(mean(first, last) - mean(first) * mean(last))
    if len(columns) > 1:  # P(A | B)
        return reals.divide(mean(first, last), mean(last))
    return mean(first)
