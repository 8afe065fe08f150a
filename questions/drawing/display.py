"""Writes values in LaTeX as a person would."""

import re
from decimal import Decimal
from typing import Any

import sympy

from questions.drawing.decimals import is_decimal, to_decimal, write_decimal
from questions.drawing.formulas import write_formula

SIGNIFICANT_FIGURES = 4
LONGEST_TIDY_LATEX = 26
PLAIN_DECIMAL = re.compile(r"-?\d+(\\,\d{3})*(\.\d+)?(\\%)?")


def to_latex(value: Any, style: str = "") -> str:
    """`value` is exact, and stays so unless `style` asks for rounding."""
    if isinstance(value, sympy.MatrixBase):
        rows = (" & ".join(_entry(entry, style) for entry in row) for row in value.tolist())
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    if style == "%":
        return to_latex(value * 100) + r"\%"
    if style == "~" and value.is_number and value.is_finite:
        return _rounded(value)
    if style.startswith("."):
        return f"{Decimal(str(value.evalf(30))):z{style}}"
    if style != "frac" and is_decimal(value):
        return write_decimal(to_decimal(value))
    return write_formula(value, decimals=style != "frac")


def is_tidy(value: Any) -> bool:
    """Whether the exact form is short enough to be worth showing in a solution."""
    if isinstance(value, sympy.MatrixBase):
        return all(is_tidy(entry) for entry in value)
    if not value.is_number or value.is_Integer:
        return True
    if is_decimal(value):
        return len(to_decimal(value).as_tuple().digits) <= 6
    small = all(r.q < 2000 and abs(r.p) < 10_000 for r in value.atoms(sympy.Rational))
    return small and _is_short(value)


def _is_short(value: Any) -> bool:
    # Counting first spares setting a huge expression only to measure it.
    nodes = sum(1 for _ in sympy.preorder_traversal(value))
    return nodes <= LONGEST_TIDY_LATEX and len(to_latex(value)) <= LONGEST_TIDY_LATEX


def with_approximation(value: Any) -> str:
    """The end of a calculation, with the sign that leads to it: `= 0.25`, `= 1/3 ≈ 0.3333` or `≈ 0.3517`."""
    if not is_tidy(value):
        return rf"\approx {to_latex(value, '~')}"
    if isinstance(value, sympy.MatrixBase) or not value.is_number or is_decimal(value):
        return f"= {to_latex(value)}"
    return rf"= {to_latex(value)} \approx {_rounded(value)}"


def _entry(value: Any, style: str) -> str:
    """A matrix sets a stacked fraction too small to read."""
    return re.sub(r"^(-?)\\frac\{(\d+)\}\{(\d+)\}$", r"\1\2/\3", to_latex(value, style))


def _rounded(value: Any) -> str:
    if (
        is_decimal(value)
        and is_tidy(value)
        and len(to_decimal(value).as_tuple().digits) <= SIGNIFICANT_FIGURES
    ):
        return write_decimal(to_decimal(value))
    number = Decimal(str(value.evalf(20)))
    places = SIGNIFICANT_FIGURES - 1 - number.adjusted()
    return write_decimal(round(number, places if number.adjusted() > 15 else max(places, 0)))
