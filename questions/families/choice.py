"""One choice, and all that apply. An answer names options by their places in its own variant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from msgspec import structs

from grading import Form, Key, Kind
from grading.families.choice import KINDS, NONE, as_text
from questions.checking.flaws import ALL_RIGHT, Flaw
from questions.families.base import BasePart, Convert, KeyedPart
from questions.families.choice_values import meaning_of
from questions.families.declaration import Declaration, PartBuilder
from questions.families.options import (
    ListDeclaration,
    Option,
    OptionRow,
    has_conditions,
    in_seen_order,
    is_right,
    length_giveaways,
    rows_of,
)
from questions.format.problem import Problem
from questions.format.template import ListItem, PartSection

NONE_OF_THESE = "None of these"


@dataclass(eq=False)
class ChoiceDeclaration(ListDeclaration):
    kind: Kind
    show: int | None
    shuffle: bool

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> "ChoicePart":
        prompt = builder.ask(section.prompt)
        options = self.options(name, section.line, section.items, builder)
        if len({meaning_of(option.text) for option in options}) < len(options):
            builder.reject(section.line, "two of these choices are the same, or of equal value")
        key = Key(Form(self.kind, options=len(options)), reference_of(options))
        return ChoicePart(name, prompt, self.weight, key, options)

    def options(
        self, name: str, line: int, items: Sequence[ListItem], builder: PartBuilder
    ) -> tuple[Option, ...]:
        truths = [is_right(item, builder) for item in items]
        dealt = self._dealt(name, line, truths, builder)
        return tuple(Option.of(items[index], truths[index], builder) for index in dealt)

    def _dealt(self, name: str, line: int, truths: list[bool], builder: PartBuilder) -> list[int]:
        """Which of the file's choices this variant shows, in order."""
        right = [index for index, truth in enumerate(truths) if truth]
        wrong = [index for index, truth in enumerate(truths) if not truth]
        count, random = int(self.show or len(truths)), builder.random
        if not 2 <= count <= len(truths):
            raise Problem(line, f"`{name}` needs {max(count, 2)} choices, each as `- [x]` or `- [ ]`.")
        if self.kind == Kind.ALL_THAT_APPLY:
            shown = random.sample(range(len(truths)), count)
        elif right and len(wrong) >= count - 1:
            shown = [random.choice(right), *random.sample(wrong, count - 1)]
        else:
            raise Problem(line, f"`{name}` needs one right choice, but has {len(right)}.")
        return random.sample(shown, count) if self.shuffle else sorted(shown)


def choice(*, show: int | None = None, shuffle: bool = True) -> Declaration:
    return ChoiceDeclaration(Kind.CHOICE, show, shuffle)


def all_that_apply(*, show: int | None = None, shuffle: bool = True) -> Declaration:
    return ChoiceDeclaration(Kind.ALL_THAT_APPLY, show, shuffle)


class ChoicePart(KeyedPart, frozen=True, tag="choice"):
    declared_by = {"choice": choice, "all_that_apply": all_that_apply}
    kinds = KINDS

    options: tuple[Option, ...]

    @property
    def takes_several(self) -> bool:
        return self.form.kind == Kind.ALL_THAT_APPLY

    @property
    def offered(self) -> list[str]:
        return [option.text for option in self.options]

    @property
    def short_key(self) -> str:
        return "".join(option.text for option in self.options if option.right) or NONE_OF_THESE

    def converted(self, convert: Convert) -> Self:
        options = tuple(option.converted(convert) for option in self.options)
        return structs.replace(super().converted(convert), options=options)

    def rows(self, text: str) -> list[OptionRow]:
        rows = rows_of(self.options, text.split(","))
        if self.takes_several:
            rows.append(
                OptionRow(NONE, NONE_OF_THESE, "", self.reference == NONE, text == NONE, is_none=True)
            )
        return rows

    def as_exported(self, text: str) -> str:
        names = {str(place): f"option {option.id + 1}" for place, option in enumerate(self.options)}
        return ", ".join(names.get(place, place) for place in text.split(","))

    def reasons_for(self, text: str) -> list[str]:
        picked = [row for row in self.rows(text) if row.is_picked and row.reason]
        return [row.reason for row in picked if not (self.takes_several and row.is_right)]

    def key_lines(self) -> list[str]:
        reasons = [f"Reason for {place}: {o.reason}" for place, o in enumerate(self.options) if o.reason]
        return super().key_lines() + reasons

    def flaws(self) -> list[Flaw]:
        return [Flaw(self.name, ALL_RIGHT)] if all(option.right for option in self.options) else []

    def winning_guesses(self) -> list[str]:
        right = {str(place): option.text for place, option in enumerate(self.options, 1) if option.right}
        if not right:
            return ["ticking none"]
        return [
            f"choice number {' and '.join(right)}",
            f"choosing “{'” and “'.join(sorted(right.values()))[:200]}”",
        ]

    @property
    def chance(self) -> float:
        return 0 if self.takes_several else 1 / len(self.options)

    @classmethod
    def giveaways(cls, section: PartSection, parts: Sequence[Self]) -> Iterator[str]:
        if not has_conditions(section):
            yield from length_giveaways(parts[0].name, [part.options for part in parts])

    @property
    def right_answer(self) -> object:
        return {option.text for option in self.options if option.right}

    def fitted_to(self, old: BasePart) -> Self | None:
        if not isinstance(old, ChoicePart) or old.kind != self.kind:
            return None
        options = in_seen_order(self.options, old.options)
        if options is None:
            return None
        key = replace(self.key, reference=reference_of(options), mistakes=())
        return structs.replace(self, options=options, key=key)


def reference_of(options: Sequence[Option]) -> str:
    return as_text(place for place, option in enumerate(options) if option.right)
