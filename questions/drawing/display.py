"""Writes values in LaTeX as a person would."""

import re
from decimal import Decimal
from typing import Any

import sympy

SIGNIFICANT_FIGURES = 4
LONGEST_TIDY_LATEX = 32
PLAIN_DECIMAL = re.compile(r"-?\d+(\\,\d{3})*(\.\d+)?(\\%)?")


def to_latex(value: Any, style: str = "") -> str:
    """`value` is exact, and stays so unless `style` asks for rounding."""
    if isinstance(value, sympy.MatrixBase):
        rows = (" & ".join(to_latex(entry, style) for entry in row) for row in value.tolist())
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    if style == "%":
        return to_latex(value * 100) + r"\%"
    if style == "~" and value.is_number:
        return _rounded(value)
    if style.startswith("."):
        return f"{Decimal(str(value.evalf(30))):z{style}}"
    if style != "frac" and is_decimal(value):
        return _write_decimal(_to_decimal(value))
    if style != "frac":
        awkward = [r for r in value.atoms(sympy.Rational) if r.q > 4 and is_decimal(r)]
        value = value.xreplace({r: sympy.Float(r) for r in awkward})
    latex: str = sympy.latex(value, ln_notation=True, mat_symbol_style="plain")
    return (
        latex.replace(r"\mathbb{I}", "I")
        .replace("^{T}", r"^{\top}")
        .replace("- ", "-", latex.startswith("- "))
    )


def is_decimal(value: Any) -> bool:
    """Whether people write this number as a decimal: 0.035 and 0.1234567, but not 1/3 or 15/128."""
    if not getattr(value, "is_Rational", False) or 10 ** value.q.bit_length() % value.q:
        return False
    return bool(value.q == 1 or value.q % 5 == 0 or value.q <= 32)


def is_tidy(value: Any) -> bool:
    """Whether the exact form is short enough to be worth showing in a solution."""
    if isinstance(value, sympy.MatrixBase):
        return all(is_tidy(entry) for entry in value)
    if not value.is_number or value.is_Integer:
        return True
    if is_decimal(value):
        return len(_to_decimal(value).as_tuple().digits) <= 6
    small = all(r.q < 2000 and abs(r.p) < 10_000 for r in value.atoms(sympy.Rational))
    return small and len(to_latex(value)) <= LONGEST_TIDY_LATEX


def with_approximation(value: Any) -> str:
    """The end of a calculation, with the sign that leads to it: `= 0.25`, `= 1/3 ≈ 0.3333` or `≈ 0.3517`."""
    if not is_tidy(value):
        return rf"\approx {to_latex(value, '~')}"
    if isinstance(value, sympy.MatrixBase) or not value.is_number or is_decimal(value):
        return f"= {to_latex(value)}"
    return rf"= {to_latex(value)} \approx {_rounded(value)}"


def _to_decimal(value: Any) -> Decimal:
    places = value.q.bit_length()
    digits = str(value.p * 10**places // value.q)
    zeros = min(places, len(digits) - len(digits.rstrip("0")))
    return Decimal(f"{digits[: len(digits) - zeros] or 0}e{zeros - places}") if value else Decimal(0)


def _rounded(value: Any) -> str:
    if (
        is_decimal(value)
        and is_tidy(value)
        and len(_to_decimal(value).as_tuple().digits) <= SIGNIFICANT_FIGURES
    ):
        return _write_decimal(_to_decimal(value))
    number = Decimal(str(value.evalf(20)))
    places = SIGNIFICANT_FIGURES - 1 - number.adjusted()
    return _write_decimal(round(number, places if number.adjusted() > 15 else max(places, 0)))


def _write_decimal(number: Decimal) -> str:
    if number and not -7 < number.adjusted() < 15:
        mantissa, exponent = f"{number.normalize():e}".split("e")
        return rf"{mantissa} \times 10^{{{int(exponent)}}}"
    return f"{number:,f}".replace(",", r"\,") if abs(number) >= 100_000 else f"{number:f}"
