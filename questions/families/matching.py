"""Pairs to match. Each item is matched with one option, and items may share an option."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import unescape
from string import ascii_uppercase
from typing import Self

from msgspec import structs

from grading import Form, Key, Kind
from grading.families.matching import KINDS
from questions.families.base import BasePart, Convert, Fault, KeyedPart
from questions.families.declaration import Declaration, PartBuilder
from questions.families.options import (
    ListDeclaration,
    Option,
    are_distinct,
    in_seen_order,
    is_right,
    places_of_seen,
    some_of,
)
from questions.format.pairs import sides_of
from questions.format.problem import Problem
from questions.format.template import PartSection, Passage

SHORT_PLAIN_TEXT = re.compile(r"<p>([^<]{1,28})</p>")  # which fits in a menu on a phone


@dataclass(frozen=True)
class Lettered:
    """An option as a page lists it."""

    value: str  # how an answer names it
    letter: str
    option: Option

    @property
    def words(self) -> str:
        """Its text, if a menu can show it."""
        found = SHORT_PLAIN_TEXT.fullmatch(self.option.text)
        return unescape(found[1]) if found else ""


@dataclass(frozen=True)
class PairRow:
    item: Option
    picked: Lettered | None
    right: Lettered

    @property
    def is_right(self) -> bool:
        return self.picked == self.right


@dataclass(eq=False)
class MatchingDeclaration(ListDeclaration):
    show: int | None
    extra: int | None

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> "MatchingPart":
        prompt, random, line = builder.ask(section.prompt), builder.random, section.line
        pairs, spare, pool = self._read(section, builder)
        if not are_distinct([item.text for item, _ in pairs]):  # even undrawn, it would offer a second match
            builder.reject(line, "two of these items cannot be told apart")
        pairs = some_of(pairs, self.show, random, "pairs", line)
        if len(pairs) < 2:
            raise Problem(line, f"`{name}` needs two pairs or more, each as `- [x] item -> its match`.")
        used = list(dict.fromkeys(match for _, match in pairs))
        unused = [each for each in (spare if self.extra is None else pool) if each not in used]
        shown = used + some_of(unused, self.extra, random, "extra options", line)
        if len(shown) > len(ascii_uppercase):
            raise Problem(line, f"`{name}` shows more than {len(ascii_uppercase)} options. Use `show`.")
        random.shuffle(pairs)
        random.shuffle(shown)

        items = tuple(item for item, _ in pairs)
        options = tuple(replace(pool[source], right=source in used) for source in shown)
        if len(options) < 2:
            builder.reject(line, "every item has the same match, and there is no other option")
        if not are_distinct([option.text for option in options]):
            builder.reject(line, "two of these options cannot be told apart")
        key = _key([shown.index(match) for _, match in pairs], len(options))
        return MatchingPart(name, prompt, self.weight, key, items, options)

    def _read(
        self, section: PartSection, builder: PartBuilder
    ) -> tuple[list[tuple[Option, str]], list[str], dict[str, Option]]:
        """The pairs, the options of no pair, and every option. An option is known by its text in the file."""
        pairs, spare, pool = [], [], dict[str, Option]()
        for item in section.items:
            left, match = sides_of(item.text)
            is_a_pair = is_right(item, builder)
            reason = Passage(match.line, "") if left else item.reason
            if match.text not in pool:
                pool[match.text] = Option.of(replace(item, text=match, reason=reason), False, builder)
            if is_a_pair and left:
                pairs.append((Option.of(replace(item, text=left), True, builder), match.text))
            elif is_a_pair:
                raise Problem(
                    match.line, "Write a pair as `- [x] item -> its match`, with spaces around `->`."
                )
            elif match.text not in spare:
                spare.append(match.text)
        return pairs, spare, pool


def matching(*, show: int | None = None, extra: int | None = None) -> Declaration:
    return MatchingDeclaration(show, extra)


class MatchingPart(KeyedPart, frozen=True, tag="matching"):
    declared_by = {"matching": matching}
    kinds = KINDS

    items: tuple[Option, ...]
    options: tuple[Option, ...]

    @property
    def offered(self) -> list[str]:
        return [each.text for each in self.items + self.options]

    @property
    def lettered(self) -> list[Lettered]:
        return [Lettered(str(place), ascii_uppercase[place], each) for place, each in enumerate(self.options)]

    @property
    def fits_in_menus(self) -> bool:
        """Whether the options need no list of their own."""
        return all(each.words for each in self.lettered)

    @property
    def short_key(self) -> str:
        return ", ".join(row.right.letter for row in self.rows(""))

    def converted(self, convert: Convert) -> Self:
        return structs.replace(
            super().converted(convert),
            items=tuple(item.converted(convert) for item in self.items),
            options=tuple(option.converted(convert) for option in self.options),
        )

    def rows(self, text: str) -> list[PairRow]:
        by_value = {each.value: each for each in self.lettered}
        picked, right = dict(enumerate(text.replace(" ", "").split(","))), self.reference.split(",")
        return [
            PairRow(item, by_value.get(picked.get(place, "")), by_value[right[place]])
            for place, item in enumerate(self.items)
        ]

    def as_exported(self, text: str) -> str:
        pairs = sorted((row.item.id, row.picked.option.id) for row in self.rows(text) if row.picked)
        return ", ".join(f"item {item + 1} with option {option + 1}" for item, option in pairs)

    def reasons_for(self, text: str) -> list[str]:
        """Only of options that match nothing, since the reason for a pair would give it away."""
        picked = [row.picked.option for row in self.rows(text) if row.picked]
        return list(dict.fromkeys(option.reason for option in picked if option.reason and not option.right))

    def faults_in(self, text: str, met: Sequence[int]) -> Iterator[Fault]:
        for row in self.rows(text):
            if row.picked and not row.is_right:
                item, option = row.item, row.picked.option
                pair = f"{item.text} <em>with</em> {option.text}"
                yield Fault(f"{item.id} {option.id}", "They wrongly matched", pair, item.reason)

    def input_lines(self) -> list[str]:
        items = [f"- {item.text}" for item in self.items]
        options = [f"{place}. {option.text}" for place, option in enumerate(self.options)]
        return [*items, "Options:", *options, "(The number of an option for each item: 2,0,1.)"]

    def key_lines(self) -> list[str]:
        notes = [f"Of “{each.text}”: {each.reason}" for each in self.items + self.options if each.reason]
        return super().key_lines() + notes

    @property
    def right_answer(self) -> object:
        return {(row.item.text, row.right.option.text) for row in self.rows("")}

    def fitted_to(self, old: BasePart) -> Self | None:
        if not isinstance(old, MatchingPart):
            return None
        item_places, option_places = (
            places_of_seen(self.items, old.items),
            places_of_seen(self.options, old.options),
        )
        if item_places is None or option_places is None:
            return None
        right = self.reference.split(",")
        return structs.replace(
            self,
            key=_key([option_places.index(int(right[place])) for place in item_places], len(self.options)),
            items=in_seen_order(self.items, old.items),
            options=in_seen_order(self.options, old.options),
        )


def _key(matches: Sequence[int], options: int) -> Key:
    boxes = (Form(Kind.CHOICE, options=options),) * len(matches)
    return Key(Form(Kind.MATCHING, boxes=boxes), ",".join(map(str, matches)))
