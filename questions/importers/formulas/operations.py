"""Each operation that a formula can have: how a question file writes it, and what it comes to."""

import math
import operator
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from enum import IntEnum
from fractions import Fraction
from typing import Any, NamedTuple

Value = Fraction | float
LONGEST_FRACTION = 4000  # bits, beyond which a float will do
MOST_PLACES = 300
LARGEST_FACTORIAL = 170  # that a float can hold


class Binding(IntEnum):
    """How tightly a piece of Python holds together."""

    LOOSE = 0
    COMPARISON = 1
    SUM = 2
    PRODUCT = 3
    SIGN = 4
    POWER = 5
    ATOM = 6


class Operation(NamedTuple):
    python: str  # with {} for each argument, or one for all of them
    work_out: Callable[..., Any]
    binding: Binding = Binding.ATOM
    needs: tuple[Binding, ...] = ()  # of each argument, to go without brackets
    definition: str = ""  # of a function that the Python block lacks


def _power(base: Value, exponent: Value) -> Value:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator == 1:
        bits = max(base.numerator.bit_length(), base.denominator.bit_length())
        if bits * abs(exponent) < LONGEST_FRACTION:
            return base**exponent.numerator
    return math.pow(base, exponent)


def _round(number: Value, places: Value = 0) -> Value:
    """Halves go away from zero. Like PHP, it takes the float 1.005 for the half that it stands for."""
    if abs(int(places)) > MOST_PLACES:
        raise ValueError("too many places")
    if isinstance(number, float):
        digits = Decimal(f"{number:.15g}").scaleb(int(places)).to_integral_value(ROUND_HALF_UP)
        return Fraction(digits.scaleb(-int(places)))
    scale = Fraction(10) ** int(places)
    size = math.floor(abs(number) * scale + Fraction(1, 2)) / scale
    return size if number > 0 else -size


def _figures(number: Value, figures: Value) -> Value:
    rounding = Context(max(int(figures), 1), ROUND_HALF_UP)
    return Fraction(rounding.plus(Decimal(f"{float(number):.15g}")))


def _fmod(number: Value, divisor: Value) -> Value:
    if isinstance(number, float) or isinstance(divisor, float):
        return math.fmod(number, divisor)
    return number - divisor * int(number / divisor)


def _count(number: Value) -> int:
    if number != int(number) or number > LARGEST_FACTORIAL:
        raise ValueError("not a count")
    return int(number)


def _infix(sign: str, work_out: Callable[..., Any], binding: Binding) -> Operation:
    return Operation(f"{{}} {sign} {{}}", work_out, binding, (binding, Binding(binding + 1)))


def _comparison(sign: str, work_out: Callable[..., Any]) -> Operation:
    return Operation(f"{{}} {sign} {{}}", work_out, Binding.COMPARISON, (Binding.SUM, Binding.SUM))


SAME_IN_SYMPY = "sqrt exp log floor sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh"
FMOD = "def fmod(a, b):\n    return a - b * Integer(a / b)  # with the sign of a"

OPERATIONS = {
    "+": _infix("+", operator.add, Binding.SUM),
    "-": _infix("-", operator.sub, Binding.SUM),
    "*": _infix("*", operator.mul, Binding.PRODUCT),
    "/": _infix("/", operator.truediv, Binding.PRODUCT),
    "**": Operation("{} ** {}", _power, Binding.POWER, (Binding.ATOM, Binding.SIGN)),
    "negative": Operation("-{}", operator.neg, Binding.SIGN, (Binding.POWER,)),
    "<": _comparison("<", operator.lt),
    "<=": _comparison("<=", operator.le),
    ">": _comparison(">", operator.gt),
    ">=": _comparison(">=", operator.ge),
    "==": _comparison("==", operator.eq),
    "!=": _comparison("!=", operator.ne),
    "if": Operation(
        "{1} if {0} else {2}",
        lambda holds, one, other: one if holds else other,
        Binding.LOOSE,
        (Binding.COMPARISON,) * 3,
    ),
    **{name: Operation(f"{name}({{}})", getattr(math, name)) for name in SAME_IN_SYMPY.split()},
    "pi": Operation("pi", lambda: math.pi),
    "abs": Operation("Abs({})", abs),
    "ceil": Operation("ceiling({})", math.ceil),
    "truncate": Operation("Integer({})", math.trunc),
    "round": Operation("round({})", _round),
    "figures": Operation("{}.n({})", _figures, needs=(Binding.ATOM, Binding.LOOSE)),
    "fmod": Operation("fmod({})", _fmod, definition=FMOD),
    "max": Operation("Max({})", lambda *values: max(values)),
    "min": Operation("Min({})", lambda *values: min(values)),
    "factorial": Operation("factorial({})", lambda n: math.factorial(_count(n))),
    "binomial": Operation("binomial({})", lambda n, k: math.comb(_count(n), _count(k))),
    "permutations": Operation("ff({})", lambda n, k: math.perm(_count(n), _count(k))),
}
