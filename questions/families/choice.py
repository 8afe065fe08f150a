"""One choice, and all that apply. An answer names options by their places in its own variant."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from msgspec import structs

from grading import Form, Key, Kind
from grading.families.choice import KINDS, NONE, as_text
from questions.checking.evidence import Evidence
from questions.checking.flaws import ALL_RIGHT, Flaw
from questions.families.base import BasePart, Convert, KeyedPart
from questions.families.choice_values import meaning_of
from questions.families.declaration import Declaration, PartBuilder
from questions.format.problem import Problem
from questions.format.template import ListItem, PartSection

NONE_OF_THESE = "None of these"
LENGTH_GIVES_AWAY = 0.8


@dataclass(frozen=True)
class Option:
    id: int  # its place in the question file, which is the same in every variant
    text: str
    right: bool
    reason: str


@dataclass(frozen=True)
class OptionRow:
    """An option as a page lists it. "None of these" is one more."""

    value: str  # how an answer names it
    html: str
    reason: str
    is_right: bool
    is_picked: bool

    @property
    def is_none(self) -> bool:
        return self.value == NONE


@dataclass(eq=False)
class ChoiceDeclaration(Declaration):
    takes_items = True

    kind: Kind
    show: int | None
    shuffle: bool

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> "ChoicePart":
        prompt = builder.ask(section.prompt)
        truths = [_is_right(item, builder) for item in section.items]
        options = []
        for index in self._dealt(name, section.line, truths, builder):
            item = section.items[index]
            options.append(Option(index, builder.ask(item.text), truths[index], builder.explain(item.reason)))
        if len({meaning_of(option.text) for option in options}) < len(options):
            builder.reject(section.line, "two of these choices are the same, or of equal value")
        key = Key(Form(self.kind, options=len(options)), _reference(options))
        return ChoicePart(name, prompt, self.weight, key, tuple(options))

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

    def is_computed(self, section: PartSection) -> bool:
        return _has_conditions(section)

    def evidence(
        self, part: Any, section: PartSection, builder: PartBuilder, found: Any, seed: int
    ) -> Evidence:
        is_list = isinstance(found, list | tuple) or getattr(found, "ndim", 0) == 1
        if not is_list or any(isinstance(each, list | tuple) or getattr(each, "ndim", 0) for each in found):
            raise TypeError(
                f"for `{part.name}`, return True or False for each choice, in the order of the file"
            )
        truths = [float(_is_right(item, builder)) for item in section.items]
        claims = [float(bool(each)) for each in found]
        return Evidence(part.name, self.line, truths, claims, [0] * len(claims), 1e-5, {})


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
        options = (replace(o, text=convert(o.text), reason=convert(o.reason)) for o in self.options)
        return structs.replace(super().converted(convert), options=tuple(options))

    def rows(self, text: str) -> list[OptionRow]:
        picked = text.split(",")
        rows = [
            OptionRow(str(place), option.text, option.reason, option.right, str(place) in picked)
            for place, option in enumerate(self.options)
        ]
        if self.takes_several:
            rows.append(OptionRow(NONE, NONE_OF_THESE, "", self.reference == NONE, text == NONE))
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
        if _has_conditions(section):
            return
        differences = [
            len(right.text) - len(wrong.text)
            for part in parts
            for right in part.options
            for wrong in part.options
            if right.right and not wrong.right
        ]
        counts = {"longer": sum(d > 3 for d in differences), "shorter": sum(d < -3 for d in differences)}
        for word, count in counts.items():
            if count > LENGTH_GIVES_AWAY * len(differences):
                yield (
                    f"Length gives `{parts[0].name}` away: a right choice is {word} than a wrong one "
                    f"{count / len(differences):.0%} of the time."
                )

    @property
    def right_answer(self) -> object:
        return {option.text for option in self.options if option.right}

    def fitted_to(self, old: BasePart) -> Self | None:
        """Fixing a key shuffles the options anew, so they are put back as the student saw them."""
        if not isinstance(old, ChoicePart) or old.kind != self.kind:
            return None
        options = _in_seen_order(self.options, old.options)
        if options is None:
            return None
        key = replace(self.key, reference=_reference(options), mistakes=())
        return structs.replace(self, options=options, key=key)


def _has_conditions(section: PartSection) -> bool:
    return any(item.box.startswith("<<") for item in section.items)


def _is_right(item: ListItem, builder: PartBuilder) -> bool:
    if item.box.isdigit():
        raise Problem(item.text.line, "A choice starts with `- [x]`, `- [ ]` or `- [<<condition>>]`.")
    if item.box.startswith("<<"):
        return builder.holds(item.box[2:-2], item.text.line)
    return item.box != " "


def _reference(options: Sequence[Option]) -> str:
    return as_text(place for place, option in enumerate(options) if option.right)


def _in_seen_order(new: tuple[Option, ...], seen: tuple[Option, ...]) -> tuple[Option, ...] | None:
    """Pairs choices by their text, and those that were reworded by their place in the file."""
    by_text, seen_texts = {option.text: option for option in new}, {option.text for option in seen}
    reworded = {option.id: option for option in new if option.text not in seen_texts}
    pairs = [(old, match) for old in seen if (match := by_text.get(old.text) or reworded.get(old.id))]
    if not len(pairs) == len(seen) == len(new):
        return None
    return tuple(replace(match, text=old.text) for old, match in pairs)
