"""Numbers as a person would write them."""

from decimal import Context, Decimal
from fractions import Fraction

from flint import arb, fmpq

from grading.arithmetic.effort import Precision, working_at
from grading.arithmetic.reals import Real, magnitude

_BEYOND_READING = 10**6  # bits of exponent


def decimal(x: Real, digits: int = 6) -> str:
    """A value from `value_of`, to so many significant digits, without trailing zeros."""
    with working_at(Precision.QUICK):
        ball = arb(x)
        if ball.contains(0) or magnitude(ball) < -_BEYOND_READING:
            return "0"
        short = Decimal(ball.mid().str(digits + 20, radius=False)).normalize(Context(prec=digits))
    return f"{short:f}" if -5 <= short.adjusted() < max(digits, 6) else f"{short:e}".replace("e+", "e")


def is_exactly(x: Real, numeral: str) -> bool:
    """Whether `decimal` lost nothing of a value."""
    return isinstance(x, fmpq) and x == fmpq(*Decimal(numeral).as_integer_ratio())


def readable(x: Real, digits: int = 4) -> str:
    """A small fraction as it is, and anything else as a decimal."""
    if isinstance(x, fmpq) and x.q < 1000 and abs(x.p) < (10**9 if x.q == 1 else 10**4):
        return str(x)
    return decimal(x, digits)


def rounded(x: fmpq, digits: int) -> fmpq:
    return x if x.q <= 12 and abs(x.p) < 10**digits else fmpq(*Decimal(decimal(x, digits)).as_integer_ratio())


def simplest(x: Real) -> Real:
    """The fraction that a ball stands for, if it is a simple one."""
    if isinstance(x, fmpq) or not x.is_finite() or abs(magnitude(x)) > 30:
        return x
    guess = Fraction(float(x)).limit_denominator(1000)
    fraction = fmpq(guess.numerator, guess.denominator)
    return fraction if x.overlaps(arb(fraction)) else x


def as_float(x: Real) -> float:
    """The nearest float, which may be infinite."""
    with working_at(Precision.QUICK):
        ball = arb(x)
        return 0.0 if ball.contains(0) else float(ball)
