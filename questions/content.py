"""A variant as plain data. Its texts are Markdown when it is drawn, and HTML once it is rendered."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, get_args

from grading import Key
from questions.families.base import KeyedPart
from questions.families.choice import ChoicePart
from questions.families.maths import MathsPart
from questions.families.written import WrittenPart

# Every family of answer. As JSON a part names its own, and one that names another is refused.
Part = MathsPart | ChoicePart | WrittenPart
FAMILIES: tuple[type[Part], ...] = get_args(Part)


@dataclass(frozen=True)
class Content:
    seed: int
    parameters: dict[str, Any]
    prompt: str
    parts: tuple[Part, ...]
    solution: str

    @property
    def keys(self) -> dict[str, Key]:
        return {part.name: part.key for part in self.parts if isinstance(part, KeyedPart)}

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
