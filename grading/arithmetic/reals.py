"""Real arithmetic that is never silently wrong.

A value is an exact rational for as long as that is possible and cheap. After that it is a ball: a
midpoint and a radius that is certain to cover the true value.
"""

import math
from typing import cast

from flint import arb, ctx, fmpq

Real = fmpq | arb

ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)
ALWAYS_EXACT_BITS = 600
LARGEST_ROOT = 99
LARGEST_REPEATED_PRODUCT = 1 << 16
HUGE = arb(2) ** 128  # no argument of exp, sin or gamma beyond this is worth the work


class Undefined(ArithmeticError):
    """There is certainly no real value. The message says why, to follow "because"."""


class Pole(Undefined):
    """Undefined at a single point, such as a division by zero, rather than over a whole region."""


class Unsure(ArithmeticError):
    """The working precision cannot tell."""


def exact_bits() -> int:
    """How long a rational may grow. Beyond this, reducing it costs more than the budget charges."""
    return ctx.prec + ALWAYS_EXACT_BITS


def bounded(x: Real) -> Real:
    return arb(x) if type(x) is fmpq and x.height_bits() > ctx.prec + ALWAYS_EXACT_BITS else x


def total(first: Real, *terms: Real) -> Real:
    for term in terms:
        first = bounded(first + term)
    return first


def product(first: Real, *factors: Real) -> Real:
    for factor in factors:
        first = bounded(first * factor)
    return first


def absolute(x: Real) -> Real:
    return cast("Real", abs(x))  # flint's annotations lose the type


def moderate(x: Real) -> arb:
    ball = arb(x)
    if not abs(ball) < HUGE:
        raise Unsure
    return ball


def sign(x: Real) -> int:
    if x > ZERO:
        return 1
    if x < ZERO:
        return -1
    if x == ZERO:
        return 0
    raise Unsure


def is_infinite(x: Real) -> bool:
    """Only the end of an unbounded interval is."""
    return type(x) is arb and not x.is_finite() and x.is_exact() and not x.is_nan()


def whole(x: Real) -> int | None:
    return int(x.p) if type(x) is fmpq and x.q == 1 else None


def reciprocal(x: Real) -> Real:
    if not sign(x):
        raise Pole("it divides by zero")
    return ONE / x


def divide(x: Real, y: Real) -> Real:
    return bounded(x * reciprocal(y))


def power(base: Real, exponent: Real) -> Real:
    if type(exponent) is fmpq and exponent.q == 1:
        return _whole_power(base, int(exponent.p))
    side = sign(base)
    if side == 0:
        return _power_of_zero(sign(exponent))
    if type(exponent) is fmpq and exponent.q <= LARGEST_ROOT:
        return _whole_power(root(base, int(exponent.q)), int(exponent.p))
    if side > 0:
        return exp(exponent * arb(base).log())
    if type(exponent) is arb and exponent.contains_integer():
        raise Unsure
    raise Undefined("it takes a fractional power of a negative number")


def _power_of_zero(exponent: int) -> fmpq:
    if exponent <= 0:
        raise Pole("it divides by zero" if exponent else "0^0 has no agreed value")
    return ZERO


def _whole_power(base: Real, exponent: int) -> Real:
    if type(base) is fmpq:
        if not base:
            return _power_of_zero(exponent)
        if base.height_bits() * abs(exponent) <= exact_bits():
            return base**exponent
        if abs(base) == ONE:
            return base if exponent % 2 else ONE
    if exponent == 2:
        return arb(base) * base  # unlike **, this works on a ball around zero
    side = sign(base)
    if side == 0:
        return _power_of_zero(exponent)
    if abs(exponent) <= LARGEST_REPEATED_PRODUCT:
        return arb(base) ** exponent
    size = exp(exponent * abs(arb(base)).log())
    return -size if side < 0 and exponent % 2 else size


def root(x: Real, degree: int) -> Real:
    """The real root: an odd root of a negative number is negative."""
    side = sign(x)
    if side == 0:
        return ZERO
    if side < 0:
        if degree % 2 == 0:
            raise Undefined("it takes an even root of a negative number")
        return -root(-x, degree)
    if type(x) is fmpq:
        top = x.p.root(degree)
        if top**degree == x.p and (bottom := x.q.root(degree)) ** degree == x.q:
            return fmpq(top, bottom)
    return arb(x).sqrt() if degree == 2 else arb(x).root(degree)


def exp(x: Real) -> Real:
    return ONE if x == ZERO else moderate(x).exp()


def log(x: Real) -> Real:
    side = sign(x)
    if side == 0:
        raise Pole("it takes the log of zero")
    if side < 0:
        raise Undefined("it takes the log of a negative number")
    return ZERO if x == ONE else arb(x).log()


def floor(x: Real) -> fmpq:
    if isinstance(x, fmpq):
        return fmpq(x.floor())
    below = x.floor().unique_fmpz() if x.is_finite() and magnitude(x) < ctx.prec else None
    if below is None:
        raise Unsure
    return fmpq(below)


def factorial(x: Real) -> Real:
    count = whole(x)
    if count is not None and count < 0:
        raise Pole("it takes the factorial of a negative whole number")
    if count is not None and count * count.bit_length() <= exact_bits():
        return fmpq(math.factorial(count))
    value = moderate(x + ONE).gamma()
    if not value.is_finite():
        raise Unsure
    return value


def binomial(n: Real, k: Real) -> Real:
    top, bottom = whole(n), whole(k)
    if top is not None and bottom is not None:
        if top < 0 <= bottom:
            return binomial(k - n - ONE, k) * (-1 if bottom % 2 else 1)
        if top >= 0 and not 0 <= bottom <= top:
            return ZERO
        if top >= 0 and min(bottom, top - bottom) * top.bit_length() <= exact_bits():
            return fmpq(math.comb(top, bottom))
    return factorial(n) * moderate(k + ONE).rgamma() * moderate(n - k + ONE).rgamma()


def magnitude(x: Real) -> int:
    """About log2 |x|, for a finite x of any size."""
    mantissa, exponent = arb(x).abs_upper().man_exp()
    return int(exponent) + mantissa.bit_length()
