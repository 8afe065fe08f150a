"""What is asked of a student, and what earns the mark. Plain data, stored with each variant."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

FIGURES_KEPT = 4


class Kind(StrEnum):
    NUMBER = "number"
    INTEGER = "integer"
    EXPRESSION = "expression"
    MATRIX = "matrix"
    DIRECTION = "direction"
    SET = "set"
    INTERVAL = "interval"
    RELATION = "relation"
    EXAMPLE = "example"
    CHOICE = "choice"
    ALL_THAT_APPLY = "all_that_apply"
    TABLE = "table"
    ORDERING = "ordering"
    MATCHING = "matching"
    VERDICT = "verdict"
    PHRASE = "phrase"


@dataclass(frozen=True)
class Form:
    """The form that an answer must take. Reading sees only this, so a preview cannot leak the key."""

    kind: Kind
    variables: Mapping[str, str] = field(default_factory=dict)  # name: domain, such as "positive"
    tolerance: str | None = None  # relative, such as "0.01" or "1%"; None is the default
    exact: bool = False  # no tolerance at all
    without: tuple[str, ...] = ()  # names and functions that the answer may not use
    options: int = 0  # how many choices there are; answers name them by position: "0" or "0,2"
    figures: int | None = FIGURES_KEPT  # to keep while working; None if no rounding is safe
    independent: tuple[str, ...] = ()  # random variables and events that are mutually independent
    boxes: tuple["Form", ...] = ()  # of an answer that is given in several, as a table's is

    _: KW_ONLY
    absolute_tolerance: str | None = None  # takes the place of the default relative one
    may_be_infinite: bool = False  # a number
    up_to_constant: tuple[str, ...] = ()  # a formula's added terms count only if they depend on these
    positive_multiples: bool = False  # a direction may not be reversed
    brackets_count: bool = False  # an interval must include the same ends as the key
    names: tuple[str, ...] = ()  # to which an example gives values
    # Like `variables` and `independent`, but the working alone may use these.
    working_variables: Mapping[str, str] = field(default_factory=dict)
    working_independent: tuple[str, ...] = ()


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that the author expects, and what to tell a student who gives it."""

    name: str  # the same in every variant of the question
    reference: str
    explanation: str


@dataclass(frozen=True)
class Misstep:
    """What the key's own method gives when one of its steps goes wrong."""

    values: tuple[float, ...]  # its finite entries: row by row, or in order of size for a set
    explanation: str
    carried: str | None = None  # the same in terms of earlier parts, like `Key.carried`


class Span(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Source:
    """What a name in a carried key stands for, if that is not simply an earlier number."""

    name: str
    part: str
    entry: int | None = None  # its place in a list, a matrix or a table, row by row from 0
    at: Mapping[str, str] = field(default_factory=dict)  # the values given to a formula's variables
    domain: str = ""  # such as "vector 3", unless it is a number


@dataclass(frozen=True)
class Key:
    form: Form
    reference: str
    mistakes: tuple[Mistake, ...] = ()
    # The key once more, in terms of the earlier parts named in `uses`, and of `sources` in those.
    carried: str | None = None
    uses: tuple[str, ...] = ()
    missteps: tuple[Misstep, ...] = ()
    # For each entry, what the right method can come to with fair rounding, and with too few figures.
    fair: tuple[Span, ...] = ()
    early: tuple[Span, ...] = ()
    boxes: tuple["Key", ...] = ()  # of a table
    needs: tuple[tuple[int, ...], ...] = ()  # for each step of an ordering, all that must come before it
    alternatives: tuple[str, ...] = ()  # the other accepted phrases
    sources: tuple[Source, ...] = ()
    conditions: tuple[str, ...] = ()  # that an example must meet


@dataclass(frozen=True)
class Reading:
    latex: str  # empty if there is nothing to show
    approximation: str | None = None  # a short decimal, for a number that was typed as a calculation
    number: float | None = None  # for the number and integer kinds, unless it is beyond a float
    is_rounded: bool = False  # whether the approximation may differ from the value


class Verdict(StrEnum):
    CORRECT = "correct"
    INCORRECT = "incorrect"
    PARTIAL = "partial"
    INVALID = "invalid"
    BLANK = "blank"


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    score: Fraction = Fraction(0)  # from 0 to 1
    message: str = ""  # may give the key away, unless the verdict is INVALID
    mistake: str | None = None  # the name of the author's Mistake that matched
    slip: str | None = None  # the automatic diagnosis, a key of SLIPS
    carried: bool = False  # earned by follow-through
    met: tuple[int, ...] = ()  # the places of a table's boxes that earned their share

    @classmethod
    def for_share(cls, share: Fraction, met: tuple[int, ...] = ()) -> "Mark":
        if share == 1:
            return cls(Verdict.CORRECT, share, met=met)
        return cls(Verdict.PARTIAL if share else Verdict.INCORRECT, share, met=met)
