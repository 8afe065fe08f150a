"""Exact numbers that people write as decimals."""

from decimal import Decimal
from typing import Any


def is_decimal(value: Any) -> bool:
    """Whether people write this number as a decimal: 0.035 and 0.1234567, but not 1/3 or 15/128."""
    if not getattr(value, "is_Rational", False) or 10 ** value.q.bit_length() % value.q:
        return False
    return bool(value.q == 1 or value.q % 5 == 0 or value.q <= 32)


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
