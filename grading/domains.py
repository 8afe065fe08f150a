"""The values that a variable may take."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from flint import arb, fmpq

from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.programs import Program
from grading.arithmetic.reals import ZERO, Real
from grading.arithmetic.shapes import resolve
from grading.arithmetic.sizes import SCALAR, Shape
from grading.errors import BadKey, Unreadable, quote
from grading.notation.layouts import parse
from grading.notation.vocabulary import vocabulary_of
from grading.parts import Kind

LARGEST_MATRIX = 20


@dataclass(frozen=True, eq=False)  # `domain_of` shares them, and hashing rationals is slow
class Domain:
    low: fmpq | None = None
    high: fmpq | None = None
    low_included: bool = False
    high_included: bool = False
    integer: bool = False
    shape: Shape = SCALAR
    symmetric: bool = False

    def __contains__(self, x: fmpq) -> bool:
        return (
            (self.low is None or x > self.low or (self.low_included and x == self.low))
            and (self.high is None or x < self.high or (self.high_included and x == self.high))
            and (not self.integer or x.q == 1)
        )


_SIGNS = {
    "": Domain(),
    "positive": Domain(low=ZERO),
    "negative": Domain(high=ZERO),
    "nonnegative": Domain(low=ZERO, low_included=True),
}
_NUMBERS = re.compile(
    r"(?P<sign>positive|negative|nonnegative|) ?(?P<type>real|integer|) ?(?:in )?(?P<range>[(\[].*[)\]]|)"
)
_MATRIX = re.compile(r"(?P<symmetric>symmetric )?(?:matrix (\d{1,3}) ?[x×] ?(\d{1,3})|vector (\d{1,3}))")


@lru_cache(maxsize=256)
def domain_of(description: str) -> Domain:
    words = " ".join(description.lower().replace("non-", "non").split())
    if found := _MATRIX.fullmatch(words):
        shape = Shape(int(found[2] or found[4]), int(found[3] or 1))
        if not 1 <= min(shape) <= max(shape) <= LARGEST_MATRIX or (
            found["symmetric"] and not shape.is_square
        ):
            raise BadKey(f"{quote(description)} needs sides from 1 to {LARGEST_MATRIX}, equal if symmetric.")
        return Domain(shape=shape, symmetric=bool(found["symmetric"]))
    found = _NUMBERS.fullmatch(words)
    if not words or not found or (found["sign"] and found["range"]):
        raise BadKey(
            f"{quote(description)} is not a domain. Use real, positive, integer, positive integer, "
            "a range such as (0, 1), matrix 5x3 or vector 5."
        )
    domain = _range(found["range"]) if found["range"] else _SIGNS[found["sign"]]
    return _whole_numbers(domain) if found["type"] == "integer" else domain


def _range(text: str) -> Domain:
    with working_at(Precision.QUICK):
        try:
            ends = resolve(parse(text, Kind.INTERVAL, vocabulary_of((), False))[0], {})
            low, high = entries(Program(ends.tree)({}, Precision.QUICK, Budget()))
        except Unreadable as error:
            raise BadKey(f"The range {quote(text)} cannot be read. Each end must be a number.") from error
        except (ArithmeticError, Exhausted) as error:
            raise BadKey(f"An end of the range {quote(text)} has no value.") from error
        if not low < high:
            raise BadKey(f"The range {quote(text)} is empty.")
        return Domain(_end(low, inwards=1), _end(high, inwards=-1), text[0] == "[", text[-1] == "]")


def _end(value: Real, inwards: int) -> fmpq | None:
    """An irrational end, such as pi, is moved a hair inwards."""
    if isinstance(value, fmpq):
        return value
    if not abs(value) < arb(10) ** 30:
        return None
    return fmpq(int((value.mid() * 10**20).floor().fmpz()) + 2 * inwards, 10**20)


def _whole_numbers(domain: Domain) -> Domain:
    low, high = domain.low, domain.high
    if low is not None:
        low = fmpq(low.ceil() if domain.low_included else low.floor() + 1)
    if high is not None:
        high = fmpq(high.floor() if domain.high_included else high.ceil() - 1)
    if low is not None and high is not None and low > high:
        raise BadKey("A range of integers is empty.")
    return replace(domain, low=low, high=high, low_included=True, high_included=True, integer=True)
