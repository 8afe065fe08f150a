"""What the families that offer a list share: which items are right, which are shown, and what checks them."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self, TypeVar

from questions.checking.evidence import Evidence
from questions.families.base import Convert
from questions.families.choice_values import meaning_of
from questions.families.declaration import Declaration, PartBuilder
from questions.format.problem import Problem
from questions.format.template import ListItem, PartSection

IMAGE = re.compile(r"!\[(?P<alt>(?:\\.|[^\]\\])*)\]\((?P<address>[^)]*)\)")
LENGTH_GIVES_AWAY = 0.8

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    id: int  # its place in the question file, which is the same in every variant
    text: str
    right: bool
    reason: str

    @classmethod
    def of(cls, item: ListItem, right: bool, builder: PartBuilder) -> Self:
        return cls(item.id, builder.ask(item.text), right, builder.explain(item.reason))

    def converted(self, convert: Convert) -> Self:
        return replace(self, text=convert(self.text), reason=convert(self.reason))


@dataclass(frozen=True)
class OptionRow:
    """An option as a page lists it."""

    value: str  # how an answer names it
    html: str
    reason: str
    is_right: bool
    is_picked: bool
    is_none: bool = False  # "None of these"


class ListDeclaration(Declaration):
    """Declares a part whose items are right or wrong: `[x]`, `[ ]` or `[<<condition>>]`."""

    takes_items = True

    def is_computed(self, section: PartSection) -> bool:
        return has_conditions(section)

    def evidence(
        self, part: Any, section: PartSection, builder: PartBuilder, found: Any, seed: int
    ) -> Evidence:
        if not is_flat_list(found):
            raise TypeError(
                f"for `{part.name}`, return True or False for each choice, in the order of the file"
            )
        truths = [float(is_right(item, builder)) for item in section.all_items]
        claims = [float(bool(each)) for each in found]
        return Evidence(part.name, self.line, truths, claims, [0] * len(claims), 1e-5, {})


def has_conditions(section: PartSection) -> bool:
    return any(item.code for item in section.all_items)


def is_right(item: ListItem, builder: PartBuilder) -> bool:
    if item.code:
        return builder.holds(item.code, item.text.line)
    if item.box[0].isdigit():
        raise Problem(item.text.line, "A choice starts with `- [x]`, `- [ ]` or `- [<<condition>>]`.")
    return item.box != " "


def is_flat_list(found: Any) -> bool:
    is_list = isinstance(found, list | tuple) or getattr(found, "ndim", 0) == 1
    return is_list and not any(isinstance(each, list | tuple) or getattr(each, "ndim", 0) for each in found)


def some_of(pool: Sequence[T], count: int | None, random: Random, what: str, line: int) -> list[T]:
    """`count` of the pool, or all of it."""
    if count is None:
        return list(pool)
    if not 0 <= count <= len(pool):
        raise Problem(line, f"This asks for {count} {what}, but there are {len(pool)} to draw from.")
    return random.sample(pool, int(count))


def are_distinct(texts: Sequence[str]) -> bool:
    """Whether they differ in meaning, both to the eye and to a screen reader."""
    heard = {meaning_of(IMAGE.sub(r"\g<alt>", text)) for text in texts}
    seen = {meaning_of(IMAGE.sub(_digest, text)) for text in texts}
    return len(heard) == len(seen) == len(texts)


def _digest(image: re.Match[str]) -> str:
    return hashlib.sha256(image["address"].encode()).hexdigest()


def rows_of(options: Sequence[Option], picked: Sequence[str]) -> list[OptionRow]:
    return [
        OptionRow(str(place), option.text, option.reason, option.right, str(place) in picked)
        for place, option in enumerate(options)
    ]


def length_giveaways(name: str, lists: Sequence[Sequence[Option]]) -> Iterator[str]:
    differences = [
        len(right.text) - len(wrong.text)
        for options in lists
        for right in options
        for wrong in options
        if right.right and not wrong.right
    ]
    counts = {"longer": sum(d > 3 for d in differences), "shorter": sum(d < -3 for d in differences)}
    for word, count in counts.items():
        if count > LENGTH_GIVES_AWAY * len(differences):
            yield (
                f"Length gives `{name}` away: a right choice is {word} than a wrong one "
                f"{count / len(differences):.0%} of the time."
            )


def places_of_seen(new: Sequence[Option], seen: Sequence[Option]) -> list[int] | None:
    """Where each option that a student saw now stands: found by its text or, if reworded, by its id."""
    seen_texts = {option.text for option in seen}
    by_text = {option.text: place for place, option in enumerate(new)}
    reworded = {option.id: place for place, option in enumerate(new) if option.text not in seen_texts}
    found = [by_text.get(old.text, reworded.get(old.id)) for old in seen]
    places = [place for place in found if place is not None]
    return places if len(places) == len(seen) == len(new) else None


def in_seen_order(new: Sequence[Option], seen: Sequence[Option]) -> tuple[Option, ...] | None:
    """Fixing a key shuffles the options anew, so they are put back as the student saw them."""
    places = places_of_seen(new, seen)
    if places is None:
        return None
    return tuple(replace(new[place], text=old.text) for place, old in zip(places, seen, strict=True))
