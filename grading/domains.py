"""The values that a variable may take."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from flint import arb, fmpq

from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.programs import Program
from grading.arithmetic.reals import ONE, ZERO, Real
from grading.arithmetic.scope import NUMBERS_ONLY
from grading.arithmetic.shapes import resolve
from grading.arithmetic.sizes import SCALAR, Shape, Side
from grading.errors import BadKey, Unreadable, quote
from grading.notation.layouts import parse
from grading.notation.relations import split
from grading.notation.vocabulary import vocabulary_of
from grading.parts import Kind

LARGEST_MATRIX = 20
LARGEST_SIZE = 5  # at which formulas are tried


class Role(Enum):
    VALUE = auto()  # a number, a vector or a matrix
    SIZE = auto()
    INDEX = auto()
    ROWS = auto()
    RANDOM = auto()  # a sample too
    EVENT = auto()


@dataclass(frozen=True, eq=False)  # `domain_of` shares them, and hashing rationals is slow
class Domain:
    """For a vector or a matrix, the ends and members are those of each entry."""

    low: fmpq | None = None
    high: fmpq | None = None
    low_included: bool = False
    high_included: bool = False
    integer: bool = False
    members: tuple[fmpq, ...] = ()  # in order, if they are listed
    shape: Shape = SCALAR
    structure: str = ""  # "symmetric", "diagonal", "positive definite", "one-hot" or "probability"
    role: Role = Role.VALUE
    of: Side = 0  # where an index ends, the size of a sample, or the matrix whose rows these are
    moments: tuple[str, ...] = ()  # the mean and variance of a random variable, as typed

    def __contains__(self, x: fmpq) -> bool:
        if self.members:
            return x in self.members
        return (
            (self.low is None or x > self.low or (self.low_included and x == self.low))
            and (self.high is None or x < self.high or (self.high_included and x == self.high))
            and (not self.integer or x.q == 1)
        )


_COUNT = Domain(low=ZERO, low_included=True, integer=True)
_POSITION = replace(_COUNT, low=ONE, high_included=True)
_SIGNS = {
    "": Domain(),
    "positive": Domain(low=ZERO),
    "negative": Domain(high=ZERO),
    "nonnegative": Domain(low=ZERO, low_included=True),
}
# At a point, the value of a random variable or an event is a count that picks its distribution.
_WORDS = {
    "count": _COUNT,
    "counts": _COUNT,
    "size": replace(_POSITION, high=fmpq(LARGEST_SIZE), role=Role.SIZE),
    "random": replace(_COUNT, role=Role.RANDOM),
    "event": replace(_COUNT, role=Role.EVENT),
}
_ENTRIES = {"one-hot": "{0, 1}", "probability": "(0, 1]"}
_NUMBERS = re.compile(
    r"(?P<sign>positive|negative|nonnegative|) ?(?P<type>real|integer|)s? ?(?:in )?(?P<range>[(\[].*[)\]]|)"
)
_MEMBERS = re.compile(r"(?:in )?\{ ?([-+]?\d{1,9}(?: ?, ?[-+]?\d{1,9})+) ?\}")
_SIDE = r"\d{1,3}|[^\W\d]\w*?"
_ARRAY = re.compile(
    r"(?:(?P<structure>symmetric|diagonal|positive definite|one-hot|probability) )?"
    rf"(?:matrix (?P<rows>{_SIDE}) ?[x×] ?(?P<columns>{_SIDE})|vector (?P<length>{_SIDE}))"
    r"(?: (?:in|of) (?P<entries>.+))?",
    re.IGNORECASE,
)
_RELATIVE = re.compile(rf"index (?P<end>{_SIDE})|rows of (?P<matrix>\w+)", re.IGNORECASE)
_RANDOM = re.compile(rf"(?:random ?\(|sample ?\( ?(?P<size>{_SIDE}) ?,)(?P<moments>.*)\)", re.IGNORECASE)


@lru_cache(maxsize=256)
def domain_of(description: str) -> Domain:
    words = " ".join(description.split())
    if found := _ARRAY.fullmatch(words):
        return _array(found)
    if found := _RANDOM.fullmatch(words):
        return _random(found)
    if found := _RELATIVE.fullmatch(words):
        if found["matrix"]:
            return Domain(role=Role.ROWS, of=found["matrix"])
        end = _side(found["end"], words)
        return replace(_POSITION, high=fmpq(end) if isinstance(end, int) else None, role=Role.INDEX, of=end)
    return _of_a_number(words)


def _of_a_number(description: str) -> Domain:
    words = description.lower().replace("non-", "non").replace("−", "-")
    if words in _WORDS:
        return _WORDS[words]
    if found := _MEMBERS.fullmatch(words):
        members = tuple(map(fmpq, sorted(set(map(int, found[1].split(","))))))
        return Domain(members[0], members[-1], True, True, integer=True, members=members)
    found = _NUMBERS.fullmatch(words)
    if not found or not any(found.groups()) or (found["sign"] and found["range"]):
        raise BadKey(
            f"{quote(description)} is not a domain. Use real, positive, integer, positive integer, "
            "a range such as (0, 1), matrix 5x3 or vector 5; for data, size, vector n in {0, 1}, "
            "matrix n x d, rows of X or index d; for chance, random, random(mu, sigma^2), "
            "sample(n, mu, sigma^2) or event."
        )
    domain = _range(found["range"]) if found["range"] else _SIGNS[found["sign"]]
    return _whole_numbers(domain) if found["type"] == "integer" else domain


def _array(found: re.Match[str]) -> Domain:
    structure = (found["structure"] or "").lower()
    sides = (found["rows"] or found["length"], found["columns"] or "1")
    shape = Shape(*(_side(side, found[0]) for side in sides))
    if structure in ("symmetric", "diagonal", "positive definite") and not shape.is_square:
        raise BadKey(f"{quote(found[0])} needs sides from 1 to {LARGEST_MATRIX}, equal if {structure}.")
    if found["entries"] and structure not in ("", "symmetric", "diagonal"):
        raise BadKey(f"{quote(found[0])} cannot also limit its entries.")
    entries = _of_a_number(found["entries"] or _ENTRIES.get(structure, "real"))
    if entries.role is not Role.VALUE:
        raise BadKey(f"The entries of {quote(found[0])} must be plain numbers.")
    return replace(entries, shape=shape, structure=structure)


def _side(text: str, description: str) -> Side:
    if not text.isdecimal():
        return text
    if not 1 <= int(text) <= LARGEST_MATRIX:
        raise BadKey(f"{quote(description)} needs sides from 1 to {LARGEST_MATRIX}.")
    return int(text)


def _random(found: re.Match[str]) -> Domain:
    moments, _ = split(found["moments"], re.compile(","))
    size = _side(found["size"], found[0]) if found["size"] else 0
    if len(moments) != 2 or size == 1:
        raise BadKey(f"Write {quote(found[0])} as random(mean, variance) or sample(n, mean, variance).")
    return replace(_WORDS["random"], of=size, moments=tuple(moments))


def _range(text: str) -> Domain:
    with working_at(Precision.QUICK):
        try:
            ends = resolve(parse(text, Kind.INTERVAL, vocabulary_of((), False))[0], NUMBERS_ONLY)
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
