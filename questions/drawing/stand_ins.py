"""The symbols that stand for parts in the rest of the block, so that later keys get follow-through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sympy

from grading import Form, Kind, Source
from questions.drawing.notation import write_answer
from questions.drawing.text_keys import TextFormula, text_at, with_its_shape
from questions.families.declaration import Carried


class FormulaAt(sympy.Function):  # type: ignore[misc]
    """A formula part at a point. Its arguments are the part's own symbol, and a value for each variable."""

    is_commutative = True
    is_real = True


class MatrixFormulaAt(sympy.MatrixExpr):  # type: ignore[misc]
    """The same for a formula whose value is a vector or a matrix. Its own symbol has the shape."""

    @property
    def shape(self) -> Any:
        return self.args[0].shape

    def _entry(self, i: Any, j: Any, **options: Any) -> Any:
        return sympy.matrices.expressions.matexpr.MatrixElement(self, i, j)


FORMULAS = (FormulaAt, MatrixFormulaAt)


class Place(NamedTuple):
    """Where a student types what a stand-in stands for."""

    part: str
    box: int | None = None


class Owner(NamedTuple):
    """The stand-in that a symbol belongs to, and its place there if that is a matrix."""

    stand_in: Any
    entry: int | None

    @property
    def own(self) -> Any:
        return self.stand_in if self.entry is None else self.stand_in[self.entry]


def stand_in_for(form: Form, answer: Any, variables: Sequence[Any]) -> Any | None:
    """A symbol, a matrix of symbols, or a function of the variables. None if the part carries nothing."""
    if isinstance(answer, TextFormula):
        answer = with_its_shape(answer, form)
    if form.kind in (Kind.NUMBER, Kind.INTEGER):
        return sympy.Dummy(real=True)
    if isinstance(answer, sympy.MatrixBase):
        entries = [
            FormulaAt(sympy.Dummy(), *variables) if variables else sympy.Dummy(real=True) for _ in answer
        ]
        return sympy.ImmutableMatrix(*answer.shape, entries) if entries else None
    if form.kind not in (Kind.EXPRESSION, Kind.MATRIX) or not isinstance(answer, sympy.Expr):
        return None
    if answer.is_Matrix:
        return MatrixFormulaAt(sympy.MatrixSymbol(str(sympy.Dummy()), *answer.shape), *variables)
    return FormulaAt(sympy.Dummy(), *variables)


@dataclass
class StandIns:
    """Those of one run of the block."""

    answers: dict[Any, Any] = field(default_factory=dict)  # by stand-in. Each may hold earlier ones
    _forms: dict[Any, Form | None] = field(default_factory=dict)
    _owners: dict[Any, Owner] = field(default_factory=dict)  # by symbol

    def add(self, stand_in: Any, answer: Any, form: Form | None) -> None:
        self.answers[stand_in], self._forms[stand_in] = answer, form
        entries = enumerate(stand_in) if isinstance(stand_in, sympy.MatrixBase) else [(None, stand_in)]
        for place, entry in entries:
            self._owners[entry.args[0] if isinstance(entry, FORMULAS) else entry] = Owner(stand_in, place)

    def are_all_of(self, expression: Any) -> bool:
        """Whether it has symbols, and each is a part's."""
        return bool(expression.free_symbols) and expression.free_symbols <= self._owners.keys()

    def resolved(self, expression: Any) -> Any:
        """With each part replaced by its true key."""
        used = [symbol for symbol in expression.free_symbols if symbol in self._owners]
        if not used:
            return expression
        if not expression.has(*FORMULAS):
            return expression.xreplace({symbol: self._key_of(symbol) for symbol in used})
        while calculus := _calculus_in(expression):
            expression = expression.xreplace({each: self._with_formulas(each).doit() for each in calculus})
        return self.resolved(self._with_formulas(expression))

    def _key_of(self, symbol: Any) -> Any:
        stand_in, place = self._owners[symbol]
        answer = self.answers[stand_in]
        return self.resolved(answer if place is None else answer[place])

    def _with_formulas(self, expression: Any) -> Any:
        def formula(call: Any) -> Any:
            owner = self._owners[call.args[0]]
            point = dict(zip(owner.own.args[1:], call.args[1:], strict=True))
            answer, form = self._key_of(call.args[0]), self._forms[owner.stand_in]
            if isinstance(answer, TextFormula) and form:
                moved = {str(old): _written(self.resolved(new)) for old, new in point.items() if new != old}
                if moved:
                    return text_at(answer, form, moved)
                return answer if call == expression else with_its_shape(answer, form)
            value = answer.xreplace(point)
            return value.doit() if value.has(sympy.ImmutableMatrix) else value

        return expression.replace(lambda node: isinstance(node, FORMULAS), formula)

    def carried(self, expression: Any, places: Mapping[Any, Place]) -> Carried:
        """Marking does no calculus, so within a derivative or an integral a part is its true key."""
        expression = expression.xreplace({each: self.resolved(each) for each in _calculus_in(expression)})
        owners = {
            symbol: owner for symbol, owner in self._owners.items() if symbol in expression.free_symbols
        }
        names, sources = {}, []

        def place_of(owner: Owner) -> Place:
            part, box = places[owner.stand_in]
            return Place(part, box if owner.entry is None else owner.entry)

        for symbol, owner in owners.items():
            if not isinstance(owner.own, FORMULAS):
                name, entry = place_of(owner)
                if entry is not None:
                    sources.append(Source(f"{name}_entry_{entry + 1}", name, entry))
                    name = sources[-1].name
                names[symbol] = sympy.Symbol(name, real=True)

        def named(call: Any) -> Any:
            owner = owners[call.args[0]]
            pairs = zip(owner.own.args[1:], call.args[1:], strict=True)
            at = {str(variable): _written(value) for variable, value in pairs if value != variable}
            part, box = place_of(owner)
            name = f"{part}_at_{len(sources) + 1}"
            if isinstance(call, FormulaAt):
                sources.append(Source(name, part, box, at))
                return sympy.Symbol(name, real=True)
            sources.append(Source(name, part, box, at, _domain(*call.shape)))
            return sympy.MatrixSymbol(name, *call.shape)

        formula = expression.xreplace(names).replace(lambda node: isinstance(node, FORMULAS), named)
        uses = dict.fromkeys(places[stand_in].part for stand_in, _ in owners.values())
        return Carried(formula, tuple(uses), tuple(sources))


def _calculus_in(expression: Any) -> list[Any]:
    found = expression.atoms(sympy.Derivative, sympy.Integral, sympy.Subs, sympy.Limit)
    return [each for each in found if each.has(*FORMULAS)]


def _written(value: Any) -> str:
    return write_answer(Kind.MATRIX if isinstance(value, sympy.MatrixBase) else Kind.EXPRESSION, value, {})


def _domain(rows: Any, columns: Any) -> str:
    return f"vector {rows}" if columns == 1 else f"matrix {rows} x {columns}"
