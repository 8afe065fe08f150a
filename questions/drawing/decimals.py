"""Exact numbers that people write as decimals."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any


def terminates(value: Any) -> bool:
    """Whether this is a number whose decimal comes to an end."""
    return bool(getattr(value, "is_Rational", False)) and 10 ** value.q.bit_length() % value.q == 0


def is_decimal(value: Any) -> bool:
    """Whether people write this number as a decimal: 0.035 and 0.1234567, but not 1/3 or 15/128."""
    return terminates(value) and (value.q % 5 == 0 or value.q <= 32)


def to_places(value: Any, places: int) -> Decimal:
    """A sympy number, rounded with halves away from zero."""
    scaled = _as_fraction(value) * Fraction(10) ** places
    digits = math.floor(abs(scaled) + Fraction(1, 2))
    return Decimal(f"{digits if scaled > 0 else -digits}e{-places}")


def to_figures(value: Any, figures: int) -> Decimal:
    return to_places(value, figures - 1 - magnitude(value))


def magnitude(value: Any) -> int:
    """The power of ten of the first figure."""
    return _approximation(value).adjusted()


def _as_fraction(value: Any) -> Fraction:
    if value.is_Rational:
        return Fraction(value.p, value.q)
    return Fraction(_approximation(value))


def _approximation(value: Any) -> Decimal:
    number = value.evalf(28)
    if not (number.is_Number and number.is_finite):
        raise TypeError(f"only a real, finite number can be rounded, not {value}")
    return Decimal(str(number))


def to_decimal(value: Any) -> Decimal:
    places = value.q.bit_length()
    digits = str(value.p * 10**places // value.q)
    zeros = min(places, len(digits) - len(digits.rstrip("0")))
    return Decimal(f"{digits[: len(digits) - zeros] or 0}e{zeros - places}") if value else Decimal(0)


def write_decimal(number: Decimal) -> str:
    if number and not -7 < number.adjusted() < 15:
        mantissa, exponent = f"{number.normalize():e}".split("e")
        return rf"{mantissa} \times 10^{{{int(exponent)}}}"
    return f"{number:,f}".replace(",", r"\,") if abs(number) >= 100_000 else f"{number:f}"
