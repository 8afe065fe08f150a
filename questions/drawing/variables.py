"""The sympy object that stands for each variable of a formula."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import sympy
from sympy.core.symbol import Str

from grading.arithmetic.sizes import SCALAR
from grading.domains import Role, domain_of
from questions.drawing.operators import Row


class Data(sympy.MatrixSymbol):  # type: ignore[misc]
    """A vector or matrix of named size. Its entries count from 1, as they do for students: y[i], X[i, j]."""

    def __getitem__(self, indices: Any) -> Any:
        return sympy.IndexedBase(self.name, real=True)[indices]


class Rows(sympy.Symbol):  # type: ignore[misc]
    """x[i] is row i of a matrix, as a column, and x[i, j] is its entry."""

    __slots__ = ("width",)
    __iter__ = None  # or Python would count through x[0], x[1] and so on for ever

    def __getitem__(self, indices: Any) -> Any:
        if isinstance(indices, tuple):
            return sympy.IndexedBase(self.name, real=True)[indices]
        return Row(Str(self.name), sympy.sympify(indices), self.width)


def symbol_for(name: str, domains: Mapping[str, str]) -> Any:
    domain = domain_of(domains[name])
    if missing := [needed for needed in _needed_by(domains[name]) if needed not in domains]:
        raise ValueError(f"the domain of `{name}` needs `{missing[0]}`, so declare that variable first")
    if domain.role is Role.ROWS:
        matrix = symbol_for(str(domain.of), domains)
        if not matrix.is_Matrix:
            raise ValueError(f"`{name}` cannot be the rows of `{domain.of}`, which is not a matrix")
        rows = Rows(name)
        rows.width = matrix.cols
        return rows
    sides = (domain.of, 1) if domain.role is Role.RANDOM and domain.of else domain.shape
    if sides != SCALAR:
        lengths = [symbol_for(side, domains) if isinstance(side, str) else side for side in sides]
        is_fixed = domain.role is Role.VALUE and all(isinstance(side, int) for side in sides)
        return (sympy.MatrixSymbol if is_fixed else Data)(name, *lengths)
    if domain.role in (Role.RANDOM, Role.EVENT):
        return sympy.Symbol(name, real=True)
    is_positive = domain.role is not Role.VALUE or (domain.low == 0 and not domain.low_included)
    facts = {"positive": is_positive, "integer": domain.integer}
    return sympy.Symbol(name, real=True, **{fact: True for fact, holds in facts.items() if holds})


def with_those_needed(names: Iterable[str], domains: Mapping[str, str]) -> list[str]:
    """The variables, and then the sizes, matrices and moments that their domains name."""
    found = list(names)
    for name in found:  # which grows
        words = {word for text in domain_of(domains[name]).moments for word in _words(text)}
        needed = [*_needed_by(domains[name]), *(other for other in domains if other in words)]
        found += [other for other in dict.fromkeys(needed) if other not in found]
    return found


def _needed_by(description: str) -> list[str]:
    domain = domain_of(description)
    return [side for side in (*domain.shape, domain.of) if isinstance(side, str)]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]\w*", text)
