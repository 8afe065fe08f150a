"""A verdict with its reason: two choices, which earn the mark only together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from msgspec import structs

from grading import Form, Key, Kind
from grading.families.verdict import KINDS
from questions.families.base import BasePart, Convert, Fault, KeyedPart
from questions.families.choice import ChoiceDeclaration, reference_of
from questions.families.declaration import Declaration, PartBuilder
from questions.families.options import (
    ListDeclaration,
    Option,
    OptionRow,
    are_distinct,
    has_conditions,
    in_seen_order,
    length_giveaways,
    rows_of,
)
from questions.format.problem import Problem
from questions.format.template import PartSection


@dataclass(frozen=True)
class ChoiceList:
    heading: str
    suffix: str  # of the name of its field
    choices: list[OptionRow]


@dataclass(eq=False)
class VerdictDeclaration(ListDeclaration):
    takes_reasons = True

    show: int | None

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> "VerdictPart":
        prompt, line = builder.ask(section.prompt), section.line
        if not section.reasons:
            raise Problem(line, f"`{name}` needs its verdicts, then `### Because`, and then its reasons.")
        in_order = ChoiceDeclaration(Kind.CHOICE, show=None, shuffle=False)
        shuffled = ChoiceDeclaration(Kind.CHOICE, self.show, shuffle=True)
        verdicts = in_order.options(name, line, section.items, builder)
        reasons = shuffled.options(name, section.reasons[0].text.line, section.reasons, builder)
        if not all(are_distinct([option.text for option in each]) for each in (verdicts, reasons)):
            builder.reject(line, "two of these verdicts or reasons cannot be told apart")
        return VerdictPart(name, prompt, self.weight, _key(verdicts, reasons), verdicts, reasons)


def verdict(*, show: int | None = None) -> Declaration:
    return VerdictDeclaration(show)


class VerdictPart(KeyedPart, frozen=True, tag="verdict"):
    declared_by = {"verdict": verdict}
    kinds = KINDS

    verdicts: tuple[Option, ...]
    reasons: tuple[Option, ...]

    @property
    def offered(self) -> list[str]:
        return [option.text for option in self.verdicts + self.reasons]

    @property
    def short_key(self) -> str:
        return "".join(option.text for option in self.verdicts + self.reasons if option.right)

    def converted(self, convert: Convert) -> Self:
        return structs.replace(
            super().converted(convert),
            verdicts=tuple(option.converted(convert) for option in self.verdicts),
            reasons=tuple(option.converted(convert) for option in self.reasons),
        )

    def rows(self, text: str) -> list[ChoiceList]:
        verdict, _, reason = text.replace(" ", "").partition(",")
        return [
            ChoiceList("Answer", "-1", rows_of(self.verdicts, [verdict])),
            ChoiceList("Because", "-2", rows_of(self.reasons, [reason])),
        ]

    def _picked(self, text: str) -> list[Option]:
        rows = [row for each in self.rows(text) for row in each.choices]
        return [
            option for option, row in zip(self.verdicts + self.reasons, rows, strict=True) if row.is_picked
        ]

    def as_exported(self, text: str) -> str:
        names = (f"option {option.id + 1}" for option in self._picked(text))
        return " because ".join(names)

    def reasons_for(self, text: str) -> list[str]:
        return [option.reason for option in self._picked(text) if option.reason]

    def faults_in(self, text: str, met: Sequence[int]) -> Iterator[Fault]:
        for option in self._picked(text):
            if not option.right:
                label = "They wrongly chose:" if option in self.verdicts else "They gave as the reason:"
                yield Fault(option.id, label, option.text, option.reason or self.prompt)

    def input_lines(self) -> list[str]:
        lines = []
        for each in self.rows(""):
            lines += [f"{each.heading}:", *(f"{row.value}. {row.html}" for row in each.choices)]
        return [*lines, "(The number of the answer, and that of its reason: 0,2.)"]

    def key_lines(self) -> list[str]:
        notes = [f"Of “{o.text}”: {o.reason}" for o in self.verdicts + self.reasons if o.reason]
        return super().key_lines() + notes

    def winning_guesses(self) -> list[str]:
        texts = [option.text for option in self.verdicts + self.reasons if option.right]
        return [f"choosing “{'” because “'.join(texts)[:200]}”"]

    @property
    def chance(self) -> float:
        return 1 / len(self.verdicts)  # its reason may follow from its verdict

    @classmethod
    def giveaways(cls, section: PartSection, parts: Sequence[Self]) -> Iterator[str]:
        if not has_conditions(section):
            yield from length_giveaways(parts[0].name, [part.reasons for part in parts])

    @property
    def right_answer(self) -> object:
        return self.short_key

    def fitted_to(self, old: BasePart) -> Self | None:
        if not isinstance(old, VerdictPart):
            return None
        verdicts, reasons = (
            in_seen_order(self.verdicts, old.verdicts),
            in_seen_order(self.reasons, old.reasons),
        )
        if verdicts is None or reasons is None:
            return None
        return structs.replace(self, key=_key(verdicts, reasons), verdicts=verdicts, reasons=reasons)


def _key(*lists: Sequence[Option]) -> Key:
    boxes = tuple(Form(Kind.CHOICE, options=len(options)) for options in lists)
    return Key(Form(Kind.VERDICT, boxes=boxes), ",".join(map(reference_of, lists)))
