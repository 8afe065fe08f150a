"""Prints sympy formulas in LaTeX, ordered and spaced as a person would write them."""

import re
from typing import Any

import sympy
from sympy.matrices.expressions.applyfunc import ElementwiseApplyFunction
from sympy.printing.latex import LatexPrinter
from sympy.printing.precedence import PRECEDENCE

from questions.drawing.decimals import is_decimal, to_decimal, write_decimal

# Stretchy brackets stand wide of their contents, so they are kept for what is tall.
FLAT_BRACKETS = re.compile(r"\\left\(((?:(?!\\left|\\frac|\\begin|\\s(?:um|qrt)|\\int).)*?) ?\\right\)")


def write_formula(value: Any, *, decimals: bool) -> str:
    latex, changed = _LatexWriter(decimals).doprint(value), 1
    while changed:
        latex, changed = FLAT_BRACKETS.subn(r"(\1)", latex)
    latex = latex.replace(r" \circ ", r" \odot ").replace("{DiagMatrix}", "{diag}")
    return re.sub("^- ", "-", latex).replace(r"\mathbb{I}", "I").replace("^{T}", r"^{\top}")


class _LatexWriter(LatexPrinter):  # type: ignore[misc]
    """With `decimals` it writes 0.35x and e^{-0.5}, but keeps x/2 and 3x/4 as fractions."""

    def __init__(self, decimals: bool) -> None:
        super().__init__({"ln_notation": True, "mat_symbol_style": "plain"})
        self.decimals = decimals

    def _print(self, expr: Any, **settings: Any) -> str:
        if self._is_decimal(expr) and expr.q > 4:
            return self._number(expr)
        if isinstance(expr, sympy.exp) and self._is_decimal(expr.exp) and not settings:
            return f"e^{{{self._number(expr.exp)}}}"
        if isinstance(expr, sympy.Sum | sympy.Product) and len(expr.limits) > 1:
            return self._nested(expr)
        if isinstance(expr, ElementwiseApplyFunction) and expr.function.expr.args == expr.function.variables:
            inside = sympy.Symbol(f"{{{self._print(expr.expr)}}}")  # sigmoid(Xw), with no sign for "of each"
            return self._print(expr.function(inside))
        if isinstance(expr, sympy.Mul):
            coefficient, rest = expr.as_coeff_mmul() if expr.is_Matrix else expr.as_coeff_Mul()
            if self._stands_in_front(coefficient, rest):
                return ("- " if coefficient < 0 else "") + self._times(abs(coefficient), rest)
        return str(super()._print(expr, **settings))

    def _nested(self, series: Any) -> str:
        """One sign for each index, the outermost first."""
        sign = r"\sum" if isinstance(series, sympy.Sum) else r"\prod"
        innermost, *others = series.limits
        latex = self._print(type(series)(series.function, innermost))
        for index, low, high in others:
            latex = f"{sign}_{{{self._print(index)}={self._print(low)}}}^{{{self._print(high)}}} {latex}"
        return latex

    def _as_ordered_terms(self, expr: Any, order: str | None = None) -> list[Any]:
        """b - a, not -a + b; and 20 + √5, to go with 20 - √5."""
        terms: list[Any] = super()._as_ordered_terms(expr, order)
        signs = [term.could_extract_minus_sign() for term in terms]
        rational_last = signs == [False, False] and expr.is_number and terms[1].is_Rational
        return terms[::-1] if signs == [True, False] or rational_last else terms

    def _is_decimal(self, value: Any) -> bool:
        return self.decimals and is_decimal(value)

    def _number(self, value: Any) -> str:
        return write_decimal(to_decimal(value)) if self._is_decimal(value) else self._print(value)

    def _stands_in_front(self, coefficient: Any, rest: Any) -> bool:
        """Where sympy would split a decimal over a bar, move e^{-2} below one, or bracket a fraction."""
        if not coefficient.is_Rational:
            return False
        if rest.is_Matrix:
            return bool(coefficient.q > 1)
        return isinstance(rest, sympy.exp) or (self._is_decimal(coefficient) and coefficient.q > 4)

    def _times(self, coefficient: Any, rest: Any) -> str:
        above, below = (rest, 1) if rest.is_Matrix or rest.has(sympy.exp) else sympy.fraction(rest)
        digits = "" if coefficient == 1 else self._number(coefficient)
        factor = "" if above == 1 else self.parenthesize(above, PRECEDENCE["Mul"], strict=True)
        top = (digits + (r" \cdot " if factor[:1].isdigit() else " ") + factor).strip()
        return top if below == 1 else rf"\frac{{{top}}}{{{self._print(below)}}}"
