"""Writes values in LaTeX as a person would."""

import re
from typing import Any

import sympy

from questions.drawing.decimals import is_decimal, magnitude, terminates, to_decimal, to_places, write_decimal
from questions.drawing.formulas import write_formula
from questions.drawing.sets import Delimited
from questions.drawing.shapes import LatexShape, bracketed, shape_of

SIGNIFICANT_FIGURES = 4
LONGEST_TIDY_LATEX = 26


def to_latex(value: Any, style: str = "") -> str:
    """`value` is exact, and stays so unless `style` asks for rounding or for a percentage."""
    if isinstance(value, sympy.MatrixBase):
        rows = (" & ".join(_entry(entry, style) for entry in row) for row in value.tolist())
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    if isinstance(value, Delimited):
        entries = r",\; ".join(to_latex(entry, style) for entry in value.entries)
        return rf"\left{value.opening}{entries}\right{value.closing}"
    if style == "%":
        return _percentage(value * 100) + r"\%"
    if style == "~" and value.is_number and value.is_finite:
        return _rounded(value)
    if style.startswith(".") and not value.is_infinite:
        return f"{to_places(value, int(style.strip('.f'))):f}"
    if style != "frac" and is_decimal(value):
        return write_decimal(to_decimal(value))
    return write_formula(value, decimals=style != "frac")


def is_tidy(value: Any) -> bool:
    """Whether the exact form is short enough to be worth showing in a solution."""
    if isinstance(value, sympy.MatrixBase):
        return all(is_tidy(entry) for entry in value)
    if isinstance(value, Delimited):
        return all(is_tidy(entry) for entry in value.entries)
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
    if not _gains_from_decimals(value):
        return f"= {to_latex(value)}"
    return rf"= {to_latex(value)} \approx {to_latex(value, '~')}"


def _gains_from_decimals(value: Any) -> bool:
    if isinstance(value, Delimited):
        are_numbers = all(entry.is_number for entry in value.entries)
        return are_numbers and any(map(_gains_from_decimals, value.entries))
    if isinstance(value, sympy.MatrixBase):
        return False
    return bool(value.is_number and value.is_finite and not is_decimal(value))


def _entry(value: Any, style: str) -> str:
    """A matrix sets a stacked fraction too small to read."""
    return re.sub(r"^(-?)\\frac\{(\d+)\}\{(\d+)\}$", r"\1\2/\3", to_latex(value, style))


def _percentage(percent: Any) -> str:
    if terminates(percent):
        return write_decimal(to_decimal(percent))
    latex = to_latex(percent, "~")
    return bracketed(latex) if shape_of(latex) is LatexShape.SUM else latex


def _rounded(value: Any) -> str:
    """Four figures, or the nearest whole number if that has more and can be written out."""
    if is_decimal(value) and len(to_decimal(value).as_tuple().digits) <= SIGNIFICANT_FIGURES:
        return write_decimal(to_decimal(value))
    power = magnitude(value)
    places = SIGNIFICANT_FIGURES - 1 - power
    if power < 15:
        places = max(places, 0)
    return write_decimal(to_places(value, places))
