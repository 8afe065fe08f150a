"""Typed mathematics. Its declaration needs sympy, so that is in `questions.drawing.maths`."""

from collections.abc import Mapping
from math import inf
from typing import Self

from msgspec import structs

from grading import Key, Kind, evaluate, has_default_tolerance, is_stricter, precision_asked, takes_working
from grading.families import example, maths, relation
from questions.families.base import BasePart, Convert, KeyedPart
from questions.symbols import Symbol, symbols_for


class MathsPart(KeyedPart, frozen=True, tag="maths"):
    kinds = (*maths.KINDS, *relation.KINDS, *example.KINDS)

    answer: str = ""  # the key as it is shown to a student

    @property
    def is_one_number(self) -> bool:
        return self.form.kind in (Kind.NUMBER, Kind.INTEGER)

    @property
    def takes_working(self) -> bool:
        return takes_working(self.form)

    @property
    def follows_the_rounding_rule(self) -> bool:
        return has_default_tolerance(self.form)

    @property
    def hint_on_paper(self) -> str:
        """The hint if it says what counts, and otherwise only what it says of rounding."""
        form = self.form
        if form.up_to_constant or form.positive_multiples or form.brackets_count or form.names:
            return self.hint
        return precision_asked(form)

    @property
    def symbols(self) -> tuple[Symbol, ...]:
        return symbols_for(self.form)

    @property
    def short_key(self) -> str:
        return self.answer

    @property
    def maths_keys(self) -> dict[str, Key]:
        return {self.name: self.key}

    def with_maths_keys(self, keys: Mapping[str, Key]) -> Self:
        return structs.replace(self, key=keys.get(self.name, self.key))

    def converted(self, convert: Convert) -> Self:
        return structs.replace(super().converted(convert), answer=convert(self.answer))

    @property
    def value(self) -> object:
        value = evaluate(self.reference, self.form) if self.is_one_number else None
        return None if value in (inf, -inf) else value

    def input_lines(self) -> list[str]:
        return [f"({self.hint})"]

    def winning_guesses(self) -> list[str]:
        if self.kind in (Kind.EXPRESSION, Kind.RELATION) or (
            self.kind == Kind.MATRIX and self.form.variables
        ):
            return []  # a general formula has to be known, not guessed
        return [f"`{self.reference}`"]

    def asks_the_same_as(self, old: BasePart) -> bool:
        if not (isinstance(old, MathsPart) and super().asks_the_same_as(old)):
            return False
        form, seen = self.form, old.form
        # The student's hint named what was forbidden, the precision, and what could be left out.
        is_alike = set(form.without) == set(seen.without) and form.names == seen.names
        return is_alike and not is_stricter(form, seen)

    @property
    def right_answer(self) -> object:
        return self.key.conditions or self.reference

    def carries_like(self, other: BasePart) -> bool:
        if not isinstance(other, MathsPart) or self.form.kind not in maths.KINDS:
            return False
        return (self.is_one_number and other.is_one_number) or self.kind == other.kind

    def fitted_to(self, old: BasePart) -> Self | None:
        return self if isinstance(old, MathsPart) else None
