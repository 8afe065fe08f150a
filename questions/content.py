"""A variant as plain data. Its texts are Markdown when it is drawn, and HTML once it is rendered."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, get_args

from grading import Key
from questions.families.base import KeyedPart
from questions.families.choice import ChoicePart
from questions.families.matching import MatchingPart
from questions.families.maths import MathsPart
from questions.families.ordering import OrderingPart
from questions.families.phrase import PhrasePart
from questions.families.table import TablePart
from questions.families.verdict import VerdictPart
from questions.families.written import WrittenPart

# Every family of answer. As JSON a part names its own, and one that names another is refused.
Part = (
    MathsPart | ChoicePart | TablePart | OrderingPart | MatchingPart | VerdictPart | PhrasePart | WrittenPart
)
FAMILIES: tuple[type[Part], ...] = get_args(Part)


@dataclass(frozen=True)
class Content:
    seed: int
    parameters: dict[str, Any]
    prompt: str
    parts: tuple[Part, ...]
    solution: str
    facts: tuple[str, ...] = ()  # the parts whose keys are taken on the author's word

    @property
    def keys(self) -> dict[str, Key]:
        return {part.name: part.key for part in self.parts if isinstance(part, KeyedPart)}

    @property
    def maths_keys(self) -> dict[str, Key]:
        """Those of each typed part, and of each box of a table."""
        return {name: key for part in self.parts for name, key in part.maths_keys.items()}

    @property
    def maths_places(self) -> dict[str, int]:
        """The place of the part that each of those keys is in."""
        return {name: place for place, part in enumerate(self.parts) for name in part.maths_keys}

    @property
    def fingerprint(self) -> str:
        """Equal for variants that ask the same thing, whatever the order of their choices."""
        asked = [self.prompt, *((p.prompt, sorted(p.offered)) for p in self.parts)]
        return hashlib.sha256(repr(asked).encode()).hexdigest()[:24]

    def part(self, name: str) -> Part:
        return {part.name: part for part in self.parts}[name]

    def converted(self, convert: Callable[[str], str]) -> "Content":
        """The same variant with each of its texts passed through `convert`."""
        return replace(
            self,
            prompt=convert(self.prompt),
            parts=tuple(part.converted(convert) for part in self.parts),
            solution=convert(self.solution),
        )
