"""A part as a question's Python block declares it, before it is joined with the text under its heading."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from grading import Source
from questions.checking.evidence import Evidence
from questions.format.problem import Problem
from questions.format.template import PartSection, Passage

if TYPE_CHECKING:
    from questions.content import Part


class Carried(NamedTuple):
    """An answer in terms of earlier parts, with plain names in place of their symbols."""

    formula: Any
    uses: tuple[str, ...]
    sources: tuple[Source, ...]


@dataclass(frozen=True)
class PartBuilder:
    """What one run of the block lends to its declarations, so that a family needs no sympy of its own."""

    ask: Callable[[Passage], str]  # fills in the placeholders of text that is seen before answering
    explain: Callable[[Passage], str]  # and of text that is seen afterwards
    show: Callable[[Any, int], str]  # a value as a placeholder on the given line would show it
    evaluate: Callable[[str, int], Any]  # works out some Python, which is on the given line
    holds: Callable[[str, int], bool]  # and judges a condition
    reject: Callable[[int, str], None]  # gives up this draw for another, unless it must be kept
    value: Callable[[Any], Any]  # see `Vocabulary.value`
    shown: Callable[[Any], Any]  # see `Vocabulary.shown`
    carried: Callable[[Any], Carried]
    random: Random


@dataclass(eq=False, kw_only=True)
class Declaration:
    takes_items: ClassVar[bool] = False  # lines such as `- [x] text`
    takes_reasons: ClassVar[bool] = False  # such lines under `### Because`
    takes_model_answers: ClassVar[bool] = False

    line: int = 1
    weight: int = 1
    answer: Any = None  # what the part stands for in the rest of the block, if anything
    is_a_box: bool = False  # of a table, so that it has no heading of its own
    is_a_fact: bool = False  # taken on the author's word, with no need of `verify`

    @property
    def givens(self) -> list[Any]:
        """The values that it shows besides its text."""
        return []

    def maths(self, name: str) -> dict[str, "Declaration"]:
        """The typed mathematics in the part of this name, each piece by a name of its own."""
        return {} if self.answer is None else {name: self}

    def check_section(self, name: str, section: PartSection) -> None:
        if section.model_answers and not self.takes_model_answers:
            raise Problem(section.line, f"`{name}` has a model answer, but is not declared with written().")
        if section.items and not self.takes_items:
            raise Problem(section.line, f"`{name}` has choices, but is not a choice() or all_that_apply().")
        if any(version.reasons for version in section.versions) and not self.takes_reasons:
            raise Problem(section.line, f"`{name}` has a `### Because`, but is not declared with verdict().")
        if section.others and self.takes_model_answers:
            raise Problem(section.others[0].line, "A written answer cannot have an `### Or`.")

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> "Part":
        """Raises `Problem` for a fault of the author's."""
        raise NotImplementedError

    def is_computed(self, section: PartSection) -> bool:
        """Whether code works out the key, so that `verify` must check it."""
        raise NotImplementedError

    def evidence(
        self, part: Any, section: PartSection, builder: PartBuilder, found: Any, seed: int
    ) -> Evidence:
        """Sets what `verify` found beside the key of the part that `build` made."""
        raise NotImplementedError

    def all_evidence(
        self, part: Any, section: PartSection, builder: PartBuilder, found: Any, seed: int
    ) -> list[Evidence]:
        """A part that has several keys has evidence for each."""
        return [self.evidence(part, section, builder, found, seed)]
