"""Moves values between JSON, exact sympy numbers and floats."""

from types import SimpleNamespace
from typing import Any

import numpy as np
import sympy

from questions.format.parameters import as_fraction

LONGEST_FRACTION = 1200  # bits of denominator, beyond which it could not be typed back


def from_json(value: Any) -> Any:
    """A parameter as the Python block sees it."""
    if isinstance(value, list):
        return [from_json(item) for item in value]
    if isinstance(value, dict):
        return SimpleNamespace(**{name: from_json(item) for name, item in value.items()})
    number = as_fraction(value)
    return value if number is None else sympy.Rational(number)


def exact(value: Any) -> Any:
    """A sympy object without floats: 0.1 is one tenth, and Python's 1/3 is one third."""
    if isinstance(value, str):
        raise TypeError(f"expected a number or a sympy expression, not the text {value!r}")
    if isinstance(value, list | tuple | np.ndarray):
        value = sympy.Matrix(value)
    if isinstance(value, sympy.MatrixBase):
        return sympy.ImmutableMatrix(*value.shape, [exact(entry) for entry in value.flat()])
    expression = sympy.sympify(value, strict=True)
    if expression.is_Rational and expression.q.bit_length() > LONGEST_FRACTION:
        return sympy.Rational(str(expression.evalf(30)))
    return expression.xreplace({f: _simplest_fraction(f) for f in expression.atoms(sympy.Float)})


def _simplest_fraction(number: Any) -> Any:
    # A Float of few digits, such as 5.29, prints as what it stands for, though it holds 5.2900390625.
    decimal = sympy.Rational(f"{float(str(number)):.15g}")
    simple = decimal.limit_denominator(10_000)
    return simple if abs(simple - decimal) <= abs(decimal) * 1e-14 else decimal


def to_floats(value: Any) -> Any:
    """A value as `verify` sees it."""
    if isinstance(value, sympy.MatrixBase):
        return np.array(value.tolist(), dtype=float)
    if isinstance(value, np.ndarray):
        return value.astype(float)
    if isinstance(value, list | tuple):
        return [to_floats(item) for item in value]
    if isinstance(value, dict):
        return {name: to_floats(item) for name, item in value.items()}
    if isinstance(value, SimpleNamespace):
        return SimpleNamespace(**to_floats(vars(value)))
    if isinstance(value, bool | np.bool_ | sympy.logic.boolalg.BooleanAtom):
        return bool(value)
    if isinstance(value, int | np.number) or getattr(value, "is_number", False):
        return float(value)
    return value
