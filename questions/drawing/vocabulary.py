"""The names that a template's Python block has besides sympy's."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import sympy

from questions.content import FAMILIES
from questions.drawing.arguments import (
    calling_line,
    weight_of,
)
from questions.drawing.code import AS_MEANT, Rejected
from questions.drawing.figures import plot
from questions.drawing.findings import at, estimate
from questions.drawing.graphs.declaration import graph
from questions.drawing.maths import MathsDeclaration
from questions.drawing.operators import OPERATORS
from questions.drawing.precision import Rounder
from questions.drawing.sets import as_interval, as_set, in_order, open_ends_of
from questions.drawing.stand_ins import StandIns
from questions.drawing.typed_parts import TypedParts
from questions.drawing.values import exact
from questions.families.declaration import Declaration

SYMPY_NAMES = {name: getattr(sympy, name) for name in sympy.__all__}


@dataclass(frozen=True)
class PromptTable:
    rows: Sequence[Sequence[Any]]


@dataclass
class Vocabulary:
    """Gives one run of the block its functions, and remembers what they declare."""

    rng: np.random.Generator
    rejecting: bool
    parts: dict[Any, Declaration] = field(default_factory=dict)  # by what the block got back for each
    stand_ins: StandIns = field(default_factory=StandIns)

    @cached_property
    def rounder(self) -> Rounder:
        return Rounder(self.value)

    def names(self) -> dict[str, Any]:
        declaring = {
            name: partial(self.declare, function)
            for family in FAMILIES
            for name, function in family.declared_by.items()
        }
        return SYMPY_NAMES | {
            **OPERATORS,
            **declaring,
            **TypedParts(self).names(),
            "np": np,
            "rng": self.rng,
            "pick": self.pick,
            "require": self.require,
            "value": self.value,
            "round": self.rounder.round,
            "N": self.rounder.to_figures,
            AS_MEANT: self.rounder.as_meant,
            "fact": self.fact,
            "table": PromptTable,
            "plot": plot,
            "graph": graph,
            "estimate": estimate,
            "at": at,
        }

    def pick(self, items: Iterable[Any], count: int | None = None, *, repeat: bool = False) -> Any:
        pool = [exact(item) if type(item) in (int, float) else item for item in items]
        if count is None:
            return pool[self.rng.integers(len(pool))]
        return [pool[index] for index in self.rng.choice(len(pool), int(count), replace=repeat)]

    def require(self, condition: Any) -> None:
        if self.rejecting and not self.value(condition):
            raise Rejected(calling_line(), "this `require` did not hold")

    def value(self, thing: Any) -> Any:
        """`thing` with each part replaced by its true key."""
        if isinstance(thing, Declaration):
            return self.value(thing.answer)
        if isinstance(thing, list | tuple):
            return [self.value(item) for item in thing]
        if isinstance(thing, sympy.Basic | sympy.MatrixBase):
            return self.stand_ins.resolved(thing)
        return thing

    def shown(self, thing: Any) -> Any:
        """Like `value`, but a set or an interval stays one."""
        if isinstance(thing, list | tuple):
            return [self.shown(item) for item in thing]
        value = self.value(thing)
        part = self.parts.get(thing) if isinstance(thing, sympy.Basic) else thing
        if isinstance(part, MathsDeclaration):
            return part.shown(value)
        if isinstance(value, set | frozenset | sympy.FiniteSet):
            return as_set(in_order(map(self.value, value)))
        if isinstance(value, sympy.Interval):
            return as_interval([value.start, value.end], open_ends_of(value))
        return value

    def fact(self, part: Any) -> Any:
        if not isinstance(part, Declaration | sympy.Basic) or part not in self.parts:
            raise TypeError("fact() takes a whole part, as in fact(integer(3))")
        self.parts[part].is_a_fact = True
        return part

    def declare(
        self, function: Callable[..., Declaration], /, *given: Any, points: int = 1, **named: Any
    ) -> Any:
        part = replace(function(*given, **named), line=calling_line(), weight=weight_of(points))
        return self.add(part, part)

    def add(self, part: Declaration, handle: Any) -> Any:
        self.parts[handle] = part
        if handle is not part:
            self.stand_ins.add(handle, part.answer, part.form if isinstance(part, MathsDeclaration) else None)
        return handle
