"""A question of another system, with the marks that it gave there. Its texts are already Markdown."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from questions.format.images import ImageFile
from questions.importers.formulas.dataset import Dataset
from questions.importers.formulas.tree import Formula
from questions.importers.remarks import Remarks

NEAR = 1e-4  # a third is stored as 33.33333%


@dataclass(frozen=True, kw_only=True)
class Credited:
    share: float  # of the part's marks: 1 for a right answer, and negative for one that costs
    feedback: str = ""

    @property
    def is_right(self) -> bool:
        return self.share > 1 - NEAR


@dataclass(frozen=True)
class Answer(Credited):
    text: str


class Scale(Enum):
    ABSOLUTE = auto()
    RELATIVE = auto()
    GEOMETRIC = auto()  # from key / (1 + tolerance) to key * (1 + tolerance)


@dataclass(frozen=True)
class NumericAnswer(Credited):
    formula: Formula
    tolerance: Decimal
    scale: Scale = Scale.ABSOLUTE


@dataclass(frozen=True)
class Pair:
    item: str
    match: str
    feedback: str = ""


@dataclass(kw_only=True)
class Part:
    weight: int = 1
    prompt: str = ""
    if_wrong: str = ""  # feedback on any answer that has none of its own


@dataclass
class Choices(Part):
    options: list[Answer]
    shuffle: bool
    several: bool = False  # the shares of all that are ticked add up


@dataclass
class Numeric(Part):
    answers: list[NumericAnswer]  # the first that matches counts
    stored_in: str = ""  # the column of the dataset that holds the key, worked out at home


@dataclass
class Phrase(Part):
    answers: list[Answer]  # as plain text
    match_case: bool = False


@dataclass
class Pairs(Part):
    pairs: list[Pair]
    spare: list[str]  # options that match nothing


@dataclass
class Steps(Part):
    steps: list[str]  # in their right order
    show: int | None = None


@dataclass
class Essay(Part):
    guidance: str = ""  # for whoever marks it


@dataclass
class ForeignQuestion:
    prompt: str
    parts: list[Part]
    points: float
    solution: list[str]  # paragraphs
    images: dict[str, ImageFile]  # by the names that its texts use
    dataset: Dataset
    remarks: Remarks


@dataclass(frozen=True)
class Item:
    """A question that has been found in an export, and not yet read."""

    name: str
    category: list[str]  # widest first
    identity: str  # with the name, what tells it from others in every export of its bank
    read: Callable[[], ForeignQuestion]  # raises `Unconvertible`
