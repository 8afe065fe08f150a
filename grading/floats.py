"""Keys as floats, for checking them against a computation that shares no code with this package."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from flint import fmpq

from grading.answers import author_answer, value_of
from grading.arithmetic.matrices import Matrix, Value, column, entries
from grading.arithmetic.numerals import as_float
from grading.arithmetic.sizes import SCALAR
from grading.domains import Domain
from grading.equivalence.samples import drawn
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
        if missing := variables_in(key.typed) - set(at):
            raise BadKey(f"No value is given for {', '.join(sorted(missing))}.")
        point = {name: _exact(name, at[name], domain) for name, domain in rules.domains if name in at}
        value = value_of(key.program, point)
    return _floats(column(*entries(value)) if rules.kind is Kind.SET else value)


def sample_points(form: Form, count: int, seed: int) -> list[dict[str, Floats]]:
    """Points of moderate size inside the declared domains, away from zero and from their ends."""
    random, domains = Random(seed), rules_of(form).domains
    return [{name: _sample(domain, random) for name, domain in domains} for _ in range(count)]


def _sample(domain: Domain, random: Random) -> Floats:
    if domain.low is not None and domain.high is not None and not domain.integer:
        return as_float(domain.low + (domain.high - domain.low) * fmpq(random.randint(100, 900), 1000))
    value = _floats(drawn(domain, random))
    return int(value) if domain.integer and isinstance(value, float) else value


def _floats(value: Value) -> Floats:
    if not isinstance(value, Matrix):
        return as_float(value)
    if value.shape[1] == 1:
        return [as_float(entry) for entry in entries(value)]
    return [[as_float(entry) for entry in row] for row in value.rows]


def _exact(name: str, value: Any, domain: Domain) -> Value:
    listed = value if isinstance(value, Sequence) else [value]
    rows = [row if isinstance(row, Sequence) else [row] for row in listed]
    fits = len(rows) == domain.shape.rows and all(len(row) == domain.shape.columns for row in rows)
    if not fits or not all(math.isfinite(entry) for row in rows for entry in row):
        raise BadKey(f"The value of {name} should be {domain.shape}, and finite.")
    matrix = Matrix([[fmpq(*float(entry).as_integer_ratio()) for entry in row] for row in rows])
    return matrix.rows[0][0] if domain.shape == SCALAR else matrix
