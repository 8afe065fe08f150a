"""Keys as floats, for checking them against a computation that shares no code with this package."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from random import Random
from typing import Any

from flint import fmpq

from grading.answers import author_answer, outcomes_at, value_of
from grading.arithmetic.distributions import SIMPLE_SEEDS
from grading.arithmetic.expectations import drawn_name
from grading.arithmetic.matrices import Matrix, Value, column, entries
from grading.arithmetic.numerals import as_float
from grading.arithmetic.sizes import SCALAR
from grading.arithmetic.steps import Point
from grading.declarations import Domains
from grading.domains import Domain, Role
from grading.equivalence.draws import drawn, side_at
from grading.errors import BadKey, blaming_author, quote
from grading.forms import rules_of
from grading.parts import Form, Kind
from grading.tree import variables_in

Floats = float | list[float] | list[list[float]]


def evaluate(reference: str, form: Form, at: Mapping[str, Floats] | None = None) -> Floats:
    """The value of a key at a point. A column comes back as a flat list, and other matrices by rows."""
    rules, at = rules_of(form), at or {}
    with blaming_author(f"The key {quote(reference)}"):
        key = author_answer(reference, rules)
        point = exact_point(rules.domains, dict.fromkeys(rules.scope.laws, SIMPLE_SEEDS) | dict(at))
        if missing := variables_in(key.shaped.tree) & dict(rules.domains).keys() - point.keys():
            raise BadKey(f"No value is given for {', '.join(sorted(missing))}.")
        value = value_of(key.program, point)
    return as_floats(column(*entries(value)) if rules.kind is Kind.SET else value)


def with_outcomes(form: Form, at: Mapping[str, Floats]) -> dict[str, Any]:
    """The point as a computation in floats needs it.

    Rows are their matrix. Each random variable is its value in every outcome, whose chances are `chances`.
    """
    rules = rules_of(form)
    scope, point = rules.scope, dict[str, Any](at)
    point |= {name: at[matrix] for name, matrix in scope.rows.items()}
    if scope.laws:
        outcomes = outcomes_at(exact_point(rules.domains, at), scope, set(scope.laws))
        point["chances"] = [as_float(chance) for chance, _ in outcomes]
        for name in scope.laws:
            values = [as_floats(outcome[drawn_name(name)]) for _, outcome in outcomes]
            point[name] = list(map(bool, values)) if scope.is_event(name) else values
    return point


def sample_points(form: Form, count: int, seed: int) -> list[dict[str, Floats]]:
    """Points of moderate size inside the declared domains, away from zero and from their ends."""
    random, domains = Random(seed), rules_of(form).domains
    points = []
    for _ in range(count):
        sizes = _sample_sizes(domains, random)
        points.append({name: _sample(name, domain, sizes, random) for name, domain in domains})
    return points


def _sample_sizes(domains: Domains, random: Random) -> Point:
    """Unequal, and from 2 up, so that a slip between them shows."""
    names = [name for name, domain in domains if domain.role is Role.SIZE]
    sizes = random.sample((2, 3, 4), 3) if names else []
    return {name: fmpq(size) for name, size in zip(names, cycle(sizes))}


def _sample(name: str, domain: Domain, sizes: Point, random: Random) -> Floats:
    if domain.role is Role.SIZE:
        return side_at(sizes, name)
    if domain.role is Role.INDEX:
        return random.randint(1, side_at(sizes, domain.of))
    if domain.low is not None and domain.high is not None and not domain.integer and domain.shape == SCALAR:
        return as_float(domain.low + (domain.high - domain.low) * fmpq(random.randint(100, 900), 1000))
    value = as_floats(drawn(domain, random, sizes=sizes))
    return int(value) if domain.integer and isinstance(value, float) else value


def as_floats(value: Value) -> Floats:
    if not isinstance(value, Matrix):
        return as_float(value)
    if value.shape[1] == 1:
        return [as_float(entry) for entry in entries(value)]
    return [[as_float(entry) for entry in row] for row in value.rows]


def exact_point(domains: Domains, at: Mapping[str, Floats]) -> Point:
    """A size that is not given is read off whatever has that size."""
    point = {name: _exact(name, at[name]) for name, _ in domains if name in at}
    exact: dict[str, Value] = {
        name: entries(point[name])[0] for name, d in domains if name in at and d.shape == SCALAR
    }
    for name, domain in domains:
        if name not in at:
            continue
        for side, length in zip(domain.shape, point[name].shape, strict=True):
            wanted = exact.setdefault(side, fmpq(length)) if isinstance(side, str) else side
            if wanted != length:
                raise BadKey(f"The value of {name} should be {domain.shape}, and finite.")
    return {**point, **exact}


def _exact(name: str, value: Any) -> Matrix:
    listed = value if isinstance(value, Sequence) else [value]
    rows = [row if isinstance(row, Sequence) else [row] for row in listed]
    is_even = len({len(row) for row in rows}) == 1 and rows[0]
    if not is_even or not all(math.isfinite(entry) for row in rows for entry in row):
        raise BadKey(f"The value of {name} should be finite, with rows of one length.")
    return Matrix([[fmpq(*float(entry).as_integer_ratio()) for entry in row] for row in rows])
