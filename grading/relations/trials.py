"""Points at which a relation, or an example's conditions, can be checked by an author's own code."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random

from flint import fmpq

from grading.answers import ParsedAnswer
from grading.arithmetic.effort import Budget, Precision, working_at
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import ONE
from grading.errors import Unreadable
from grading.families import example, relation
from grading.floats import Floats, as_floats
from grading.forms import rules_of
from grading.parts import Form, Key, Kind
from grading.relations.boundaries import crossings
from grading.relations.lines import middle
from grading.relations.truth import Truth, sign_on_line, truth_of
from grading.tree import Number

_CROSSINGS = 6
_BESIDE = fmpq(1, 500)
_EXAMPLES = 40

Trial = tuple[dict[str, Floats], bool]


def trials_of(key: Key, seed: int) -> list[Trial]:
    """Points, each with whether the key holds there."""
    with working_at(Precision.QUICK):
        found = _of_example(key, Random(seed)) if key.form.kind is Kind.EXAMPLE else _of_relation(key)
        return [({name: as_floats(value) for name, value in point.items()}, holds) for point, holds in found]


def _of_relation(key: Key) -> Iterator[tuple[Point, bool]]:
    """Beside the boundary, far from it, and on it for an equation. Floats cannot tell < from ≤."""
    rules, budget = rules_of(key.form), Budget()
    statement = relation.read_key(key.reference, rules)
    is_an_equation = all(claim.sign in ("=", "≠") for claim in statement.claims)
    for line, root in islice(crossings(statement, rules, budget), _CROSSINGS):
        centre = middle(root)
        step = _BESIDE * (abs(centre) + ONE)
        places = [centre - step, centre + step, centre - 400 * step, centre + 400 * step]
        if line.domain.integer:
            places = [fmpq(centre.ceil() - 1), fmpq(centre.floor() + 1)]
        for place in filter(line.allows, [root, *places] if is_an_equation else places):
            truth = truth_of(statement, partial(sign_on_line, line, place, place is root, budget))
            if truth in (Truth.HOLDS, Truth.FAILS):
                yield line.at(place), truth is Truth.HOLDS


def _of_example(key: Key, random: Random) -> Iterator[tuple[Point, bool]]:
    """The key and its mistakes, and other examples around each of them."""
    texts = [key.reference, *(mistake.reference for mistake in key.mistakes)]
    declared = [example.example_in(text, key.form) for text in texts]
    domains, numbers = dict(example.rules_of_conditions(key.form).domains), rules_of(Form(Kind.NUMBER))
    others = []
    for turn in range(_EXAMPLES):
        values = example.values_of(declared[turn % len(declared)])
        for name in random.sample(sorted(values), random.randint(1, len(values))):
            reach = (abs(values[name]) + ONE) * random.choice((fmpq(1, 5), ONE, fmpq(3)))
            moved = values[name] + reach * fmpq(random.randint(-9973, 9973), 9973)
            values[name] = fmpq(moved.floor()) if domains[name].integer else moved
        if all(value in domains[name] for name, value in values.items()):
            others.append({name: ParsedAnswer.of(Number(value), numbers) for name, value in values.items()})
    for each in (*declared, *others):
        with suppress(Unreadable):
            yield example.values_of(each), not any(example.faults_of(each, key))
