"""Writes sympy answers in the notation that `grading` reads."""

from collections.abc import Mapping, Sequence
from typing import Any

import sympy
from sympy.core.symbol import Str
from sympy.matrices.expressions.applyfunc import ElementwiseApplyFunction
from sympy.matrices.expressions.matexpr import MatrixElement
from sympy.printing.str import StrPrinter

from grading import Kind
from questions.drawing.text_keys import TextFormula

FUNCTION_NAMES = {"Abs": "abs", "ceiling": "ceil", "Max": "max", "Min": "min"}
_SIGNS = {"==": "=", "!=": "≠"}
_INDEX_LETTERS = "ijklmpqrst"


def write_answer(kind: Kind, answer: Any, part_names: Mapping[Any, str]) -> str:
    """`part_names` names the symbols of the earlier parts that the answer still holds."""
    printer = _NotationWriter(part_names)
    if isinstance(answer, TextFormula):
        return answer.text
    if isinstance(answer, sympy.Rel):  # x = 3 would be read as 3, with a label
        raise TypeError("the key is an equation or an inequality. Ask that with relation()")
    is_list = isinstance(answer, sympy.MatrixBase)
    if kind in (Kind.NUMBER, Kind.INTEGER, Kind.EXPRESSION):
        if is_list:
            raise TypeError(f"the key of this {kind} part is a list or a matrix")
        return printer.write(answer)
    if not is_list:
        raise TypeError(f"the key of this {kind} part must be a list or a Matrix")
    if min(answer.shape) > 1:
        return "[" + ", ".join(f"[{printer.write(*row)}]" for row in answer.tolist()) + "]"
    entries = printer.write(*answer)
    return f"{{{entries}}}" if kind == Kind.SET else f"[{entries}]"


class _NotationWriter(StrPrinter):  # type: ignore[misc]
    def __init__(self, part_names: Mapping[Any, str]) -> None:
        super().__init__()
        self.part_names = part_names

    def write(self, *expressions: Any) -> str:
        return ", ".join(self.doprint(expression).replace("**", "^") for expression in expressions)

    def _print(self, expr: Any, **settings: Any) -> str:
        match expr:
            case sympy.Dummy() if expr in self.part_names:
                return self.part_names[expr]
            case sympy.E:
                return "exp(1)"
            case sympy.I:
                raise ValueError("the key is not a real number")
            case sympy.Transpose():
                return f"{self._operand(expr.arg)}^T"
            case sympy.Inverse():
                return f"{self._operand(expr.arg)}^(-1)"
            case sympy.Trace():
                return f"trace({self._print(expr.arg)})"
            case sympy.Determinant():
                return f"det({self._print(expr.arg)})"
            case sympy.Abs() | sympy.ceiling() | sympy.Max() | sympy.Min():
                return f"{FUNCTION_NAMES[type(expr).__name__]}({self.stringify(expr.args, ', ')})"
            case sympy.gamma():  # a variable may be called gamma
                return f"factorial({self._print(expr.args[0] - 1)})"
        return self._of_data(expr) or self._of_conditions(expr) or str(super()._print(expr, **settings))

    def _of_data(self, expr: Any) -> str:
        if isinstance(expr, sympy.Basic) and hasattr(expr, "typed"):  # one of `operators.py`
            return str(expr.typed(self._print))
        match expr:
            case sympy.Sum() | sympy.Product():
                return self._series(expr)
            case sympy.Indexed():
                return f"{expr.base}_{{{self.stringify(expr.indices, ',')}}}"
            case MatrixElement():  # which sympy counts from 0
                places = [i + 1 for i, side in zip(expr.indices, expr.parent.shape, strict=True) if side != 1]
                return self._operand(expr.parent) + f"_{{{self.stringify(places, ',')}}}" * bool(places)
            case sympy.HadamardProduct():
                return f"({' ⊙ '.join(map(self._operand, expr.args))})"
            case sympy.HadamardPower():
                return f"({self._operand(expr.base)}^({self._print(expr.exp)}))"
            case sympy.DiagMatrix():
                return f"diag({self._print(expr.args[0])})"
            case ElementwiseApplyFunction():
                (entry,), formula = expr.function.variables, expr.function.expr
                return f"({self._on_each(formula, entry, self._operand(expr.expr))})"
        return ""

    def _series(self, series: Any) -> str:
        if any(limit.has(sympy.oo, -sympy.oo) for limit in series.limits):
            raise ValueError("marking cannot add up infinitely many terms: give the closed form, or .doit()")
        term, signs = series.function, ""
        for index, low, high in series.limits:
            if isinstance(index, sympy.Dummy) or len(str(index)) > 1:
                taken = {str(name) for name in (*term.atoms(sympy.Symbol, Str), *series.free_symbols)}
                letter = sympy.Symbol(next(char for char in _INDEX_LETTERS if char not in taken))
                term, index = term.xreplace({index: letter}), letter
            sign = "sum" if isinstance(series, sympy.Sum) else "prod"
            signs = f"{sign}_{{{index}={self._print(low)}}}^{{{self._print(high)}}} {signs}"
        return f"({signs}({self._print(term)}))"

    def _on_each(self, formula: Any, entry: Any, vector: str) -> str:
        """A formula in one entry, written for the whole vector. Its products must be entry by entry."""

        def entrywise(product: Any) -> Any:
            constant, rest = product.as_independent(entry, as_Add=False)
            factors = [f"({self._on_each(factor, entry, vector)})" for factor in sympy.Mul.make_args(rest)]
            return constant * sympy.Symbol(f"({' ⊙ '.join(factors)})")

        products = [each for each in formula.atoms(sympy.Mul) if sum(arg.has(entry) for arg in each.args) > 1]
        named = {each: entrywise(each) for each in products} | {entry: sympy.Symbol(vector)}
        return self._print(formula.xreplace(named))

    def _of_conditions(self, expr: Any) -> str:
        match expr:
            case sympy.Rel():
                return (
                    f"{self._print(expr.lhs)} {_SIGNS.get(expr.rel_op, expr.rel_op)} {self._print(expr.rhs)}"
                )
            case sympy.And() | sympy.Or():
                return f"({f' {type(expr).__name__.lower()} '.join(map(self._print, expr.args))})"
            case sympy.Not():
                return f"not {self._print(expr.args[0])}"
            case sympy.KroneckerDelta():
                return f"1[{self.stringify(expr.args[:2], ' = ')}]"
            case sympy.Heaviside():
                x, at_zero = expr.args
                return self._pieces([(sympy.S.One, x > 0), (at_zero, sympy.Eq(x, 0))])
            case sympy.Piecewise():
                return self._pieces(expr.args)
        return ""

    def _pieces(self, pieces: Sequence[Any]) -> str:
        """Each value, times an indicator that its condition is the first to hold."""
        terms, none_before = [], sympy.true
        for value, condition in pieces:
            first, none_before = none_before & condition, none_before & ~condition
            if value != 0 and first is not sympy.false:
                terms.append(f"1[{self._print(first)}]" + f"*({self._print(value)})" * (value != 1))
        return f"({' + '.join(terms)})"

    def _as_ordered_terms(self, expr: Any, order: str | None = None) -> list[Any]:
        # sympy sorts the terms of a number by evaluating each, which is slow when they are nested.
        return list(expr.args if expr.is_number else super()._as_ordered_terms(expr, order))

    def _operand(self, matrix: Any) -> str:
        text = self._print(matrix)
        return text if isinstance(matrix, sympy.MatrixSymbol) else f"({text})"
