"""Puts a form's variables together, and checks what each says of the others."""

from dataclasses import dataclass, replace
from functools import lru_cache

from flint import fmpq

from grading.arithmetic.expectations import MOST_DRAWS, law
from grading.arithmetic.scope import Scope
from grading.arithmetic.shaped import length
from grading.arithmetic.shapes import resolve
from grading.arithmetic.sizes import SCALAR, Shape
from grading.domains import Domain, Role, domain_of
from grading.errors import BadKey, blaming_author, quote
from grading.notation.layouts import parse
from grading.notation.vocabulary import vocabulary_of
from grading.parts import Kind
from grading.tree import NOTHING, Apply, Node

LONGEST_SAMPLE = 4

Domains = tuple[tuple[str, Domain], ...]

_SAMPLE_SIZE = replace(domain_of("size"), high=fmpq(LONGEST_SAMPLE))


@dataclass(frozen=True)
class Declarations:
    domains: Domains  # of the variables that have a value at a point, which "rows of X" has not
    scope: Scope


@lru_cache(maxsize=256)
def declarations_of(variables: tuple[tuple[str, str], ...], independent: tuple[str, ...]) -> Declarations:
    domains = {name: domain_of(description) for name, description in sorted(variables)}
    sizes = frozenset(name for name, domain in domains.items() if domain.role is Role.SIZE)
    lengths = _lengths(domains, sizes)
    samples = {name: d.of for name, d in domains.items() if d.role is Role.RANDOM and d.of}
    scope = Scope(
        shapes={name: domain.shape for name, domain in domains.items() if domain.shape != SCALAR}
        | {name: Shape(size, 1) for name, size in samples.items()},
        rows=_rows(domains),
        sizes=sizes,
        indices={name: domain.of for name, domain in domains.items() if domain.role is Role.INDEX},
        laws=_laws(domains, independent),
    )
    for name in sizes:
        if name in samples.values():
            domains[name] = _SAMPLE_SIZE
        elif name not in lengths:  # nothing has this length, so it need not stay small
            domains[name] = domain_of("positive integer")
    return Declarations(tuple(item for item in domains.items() if item[0] not in scope.rows), scope)


def _lengths(domains: dict[str, Domain], sizes: frozenset[str]) -> set[str]:
    """The sizes on which other variables depend."""
    lengths = set()
    for name, domain in domains.items():
        sides = domain.shape if domain.role is Role.ROWS else (*domain.shape, domain.of)
        for side in sides:
            if isinstance(side, str):
                if side not in sizes:
                    raise BadKey(
                        f"The domain of {name} needs {quote(side)} to be a variable of domain “size”."
                    )
                lengths.add(side)
    return lengths


def _rows(domains: dict[str, Domain]) -> dict[str, str]:
    rows = {name: str(domain.of) for name, domain in domains.items() if domain.role is Role.ROWS}
    for name, matrix in rows.items():
        if len(domains.get(matrix, Domain()).shape.sides) != 2:
            raise BadKey(f"The domain of {name} needs {quote(matrix)} to be a matrix variable.")
    return rows


def _laws(domains: dict[str, Domain], independent: tuple[str, ...]) -> dict[str, Apply]:
    random = {name: domain for name, domain in domains.items() if domain.role in (Role.RANDOM, Role.EVENT)}
    if strangers := sorted(set(independent) - set(random)):
        raise BadKey(f"{quote(strangers[0])} is listed as independent, but is no random variable or event.")
    draws = sum(LONGEST_SAMPLE if isinstance(d.of, str) else d.of or 1 for d in random.values())
    if draws > MOST_DRAWS:
        raise BadKey(
            f"There can be {MOST_DRAWS} random variables and events at most. "
            f"A sample of named size counts as {LONGEST_SAMPLE}."
        )
    numbers = tuple(n for n, d in domains.items() if d.shape == SCALAR and d.role in (Role.VALUE, Role.SIZE))
    laws = {}
    for name, domain in random.items():
        moments = [_moment(name, text, numbers) for text in domain.moments]
        kind = "standard" if moments else "free"
        size = length(domain.of).tree if domain.of else NOTHING
        laws[name] = law(
            name,
            "event" if domain.role is Role.EVENT else kind,
            moments,
            size,
            independent=name in independent,
        )
    return laws


def _moment(name: str, text: str, numbers: tuple[str, ...]) -> Node:
    with blaming_author(f"In the domain of {name}, {quote(text)}"):
        shaped = resolve(parse(text, Kind.EXPRESSION, vocabulary_of(numbers, False))[0], Scope())
    if shaped.shape != SCALAR:
        raise BadKey(f"The mean and variance of {name} must be numbers.")
    return shaped.tree
