"""Numbers as a person would write them."""

from decimal import Context, Decimal

from flint import arb, fmpq

from grading.programs import Precision, working_at
from grading.reals import Real, magnitude

_BEYOND_READING = 10**6  # bits of exponent


def decimal(x: Real, digits: int = 6) -> str:
    """Rounded to so many significant digits, without trailing zeros."""
    with working_at(Precision.QUICK):
        ball = arb(x)
        if ball.contains(0) or magnitude(ball) < -_BEYOND_READING:
            return "0"
        if magnitude(ball) > _BEYOND_READING:
            return "a huge number"
        rounded = Decimal(ball.mid().str(digits + 20, radius=False)).normalize(Context(prec=digits))
    return f"{rounded:f}" if -5 <= rounded.adjusted() < digits else f"{rounded:e}".replace("e+", "e")


def readable(x: Real, digits: int = 4) -> str:
    """A small fraction as it is, and anything else as a decimal."""
    if isinstance(x, fmpq) and x.q < 1000 and abs(x.p) < (10**9 if x.q == 1 else 10**4):
        return str(x)
    return decimal(x, digits)


def as_float(x: Real) -> float:
    """The nearest float, which may be infinite."""
    with working_at(Precision.QUICK):
        ball = arb(x)
        return 0.0 if ball.contains(0) else float(ball)
