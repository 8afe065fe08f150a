"""The functions of a template's Python block that declare typed answers, and their variables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy

from grading import Form, Kind, takes_working
from questions.drawing.arguments import (
    as_answer,
    calling_line,
    check_mistakes,
    in_order_of,
    mistake,
    mistake_from_text,
    names_in,
    weight_of,
)
from questions.drawing.maths import MathsDeclaration, MistakeDeclaration
from questions.drawing.relations import ExampleDeclaration, RelationDeclaration
from questions.drawing.sets import open_ends_of
from questions.drawing.stand_ins import stand_in_for
from questions.drawing.table import MOST_BOXES, TableDeclaration, fill_in
from questions.drawing.text_keys import from_text, needs_variables
from questions.drawing.values import exact
from questions.drawing.variables import symbol_for, with_those_needed

if TYPE_CHECKING:
    from questions.drawing.vocabulary import Vocabulary


@dataclass
class TypedParts:
    """Remembers the variables of one run of the block, and adds each part to its vocabulary."""

    vocabulary: "Vocabulary"
    domains: dict[str, str] = field(default_factory=dict)
    working: dict[str, Any] = field(default_factory=dict)  # the fields of a form that `for_working` last set

    def names(self) -> dict[str, Any]:
        return {
            "variable": self.variable,
            "for_working": self.for_working,
            "mistake": mistake,
            "number": partial(self.typed, Kind.NUMBER),
            "integer": partial(self.typed, Kind.INTEGER),
            "expression": partial(self.typed, Kind.EXPRESSION),
            "vector": self.matrix,
            "matrix": self.matrix,
            "direction": partial(self.typed, Kind.DIRECTION),
            "set_of": partial(self.typed, Kind.SET),
            "interval": partial(self.typed, Kind.INTERVAL),
            "fill_in": self.fill_in,
            "blank": self.blank,
            "relation": partial(self.typed, Kind.RELATION),
            "example": self.example,
        }

    def variable(self, name: str, domain: str = "real") -> Any:
        if not isinstance(domain, str):
            raise TypeError('write the domain in quotes, as in variable("p", "(0, 1)")')
        self.domains[name] = domain
        return symbol_for(name, self.domains)

    def for_working(self, independent: Sequence[str] = (), **domains: str) -> None:
        if not all(isinstance(domain, str) for domain in domains.values()):
            raise TypeError('give for_working() text for each name, as in X="random(0, 4)" or Y="= 2X"')
        self.working = {"working_variables": domains, "working_independent": names_in(independent)}

    def typed(
        self,
        kind: Kind,
        answer: Any,
        *mistakes: MistakeDeclaration | None,
        points: int = 1,
        tolerance: float | str | None = None,
        exact: bool = False,
        without: Sequence[Any] = (),
        using: Sequence[Any] | None = None,
        absolute_tolerance: float | str | None = None,
        may_be_infinite: bool = False,
        up_to_constant: Any = (),
        positive_multiples: bool = False,
        brackets_count: bool = False,
        independent: Sequence[Any] = (),
    ) -> Any:
        check_mistakes(mistakes)
        key = as_answer(answer)
        kind, has_variables = self._kind_of(key, kind, using)
        names = list(self.domains if using is None else map(str, using)) if has_variables else []
        names = with_those_needed(names, self.domains)
        form = Form(
            kind,
            variables={name: self.domains[name] for name in names},
            tolerance=None if tolerance is None else str(tolerance),
            exact=exact,
            without=names_in(without),
            absolute_tolerance=None if absolute_tolerance is None else str(absolute_tolerance),
            may_be_infinite=bool(may_be_infinite),
            up_to_constant=names_in(up_to_constant),
            positive_multiples=bool(positive_multiples),
            brackets_count=bool(brackets_count),
            independent=names_in(independent),
        )
        variables = [self.variable(name, self.domains[name]) for name in names]
        if kind != Kind.RELATION:
            key = from_text(key, form, variables)
            mistakes = tuple(each and mistake_from_text(each, form, variables) for each in mistakes)
        if takes_working(form):
            form = replace(form, **self.working)
        part = (RelationDeclaration if kind == Kind.RELATION else MathsDeclaration)(
            form,
            mistakes,
            open_ends_of(answer),
            line=calling_line(),
            weight=weight_of(points),
            answer=key,
        )
        stand_in = stand_in_for(form, part.answer, [x for x in variables if isinstance(x, sympy.Expr)])
        return self.vocabulary.add(part, part if stand_in is None else stand_in)

    def _kind_of(self, key: Any, kind: Kind, using: Sequence[Any] | None) -> tuple[Kind, bool]:
        """The kind, and whether it has variables. A list of formulas is typed as a vector or a matrix."""
        if kind not in (Kind.EXPRESSION, Kind.MATRIX):
            return kind, kind == Kind.RELATION
        if isinstance(key, str):
            return kind, kind == Kind.EXPRESSION or bool(using) or needs_variables(key, kind)
        if self.domains or not isinstance(key, sympy.MatrixBase):  # else its entries can only be numbers
            key = self.vocabulary.value(key)
        is_symbolic = (
            kind == Kind.EXPRESSION or bool(using) or (bool(self.domains) and bool(key.free_symbols))
        )
        if isinstance(key, sympy.MatrixBase):
            return Kind.MATRIX, is_symbolic
        return (Kind.EXPRESSION if is_symbolic and key.is_Matrix else kind), is_symbolic

    def example(
        self,
        answer: Mapping[Any, Any],
        *mistakes: MistakeDeclaration | None,
        conditions: Sequence[Any],
        points: int = 1,
        without: Sequence[Any] = (),
    ) -> Any:
        if not isinstance(answer, Mapping) or not isinstance(conditions, list | tuple):
            raise TypeError("give example() a dictionary such as {w: 1, b: -2}, and a list of conditions")
        check_mistakes(mistakes)
        names = tuple(map(str, answer))
        variables = {name: self.domains[name] for name in names if name in self.domains}
        part = ExampleDeclaration(
            Form(Kind.EXAMPLE, variables, without=names_in(without), names=names),
            [each and replace(each, value=in_order_of(names, each.value)) for each in mistakes],
            (False, False),
            conditions=list(map(as_answer, conditions)),
            line=calling_line(),
            weight=weight_of(points),
            answer=exact(list(answer.values())),
        )
        return self.vocabulary.add(part, part)

    def blank(self, answer: Any, *mistakes: MistakeDeclaration | None, **options: Any) -> Any:
        """A box of a table. It asks for a formula if its key or `using` has a variable."""
        if "points" in options:
            raise TypeError("the boxes share the points equally, so give `points` to fill_in()")
        if isinstance(answer, str):
            is_formula = options.get("using") or needs_variables(answer, Kind.NUMBER)
        else:
            is_formula = options.get("using") or self.vocabulary.value(as_answer(answer)).free_symbols
        box = self.typed(Kind.EXPRESSION if is_formula else Kind.NUMBER, answer, *mistakes, **options)
        self.vocabulary.parts[box].is_a_box = True
        return box

    def fill_in(self, rows: Iterable[Any], points: int = 1) -> Any:
        rows = list(rows)
        if not all(isinstance(row, list | tuple | range | np.ndarray) for row in rows):
            raise TypeError("give fill_in() a list of rows, each a list of cells")
        return self.vocabulary.declare(fill_in, [list(map(self._cell, row)) for row in rows], points=points)

    def _cell(self, cell: Any) -> Any:
        """The declaration of a box, or else what the cell shows."""
        part = self.vocabulary.parts.get(cell) if isinstance(cell, sympy.Basic) else None
        return part if part and part.is_a_box else cell

    def matrix(self, answer: Any, *mistakes: Any, by_entry: bool = False, **options: Any) -> Any:
        if not by_entry:
            return self.typed(Kind.MATRIX, answer, *mistakes, **options)
        key, points = as_answer(answer), options.pop("points", 1)
        check_mistakes(mistakes)
        if not isinstance(key, sympy.MatrixBase) or not 1 <= len(key) <= MOST_BOXES:
            raise TypeError(f"`by_entry` needs a list or a Matrix of up to {MOST_BOXES} entries")
        if self.vocabulary.value(key).free_symbols:  # or the hint would tell which entries are constant
            options.setdefault("using", list(self.domains))
        rows = [[self.blank(entry, **options) for entry in row] for row in key.tolist()]
        boxes = [list(map(self._cell, row)) for row in rows]
        part = TableDeclaration(boxes, mistakes, answer=key, line=calling_line(), weight=weight_of(points))
        return self.vocabulary.add(part, part if "using" in options else sympy.ImmutableMatrix(rows))
