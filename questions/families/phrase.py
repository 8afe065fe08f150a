"""A short word or phrase. Its right items are the accepted ones, and its wrong items are mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Self

from grading import Form, Key, Kind, Mistake
from grading.families.phrase import KINDS, LONGEST, essence_of
from questions.families.base import BasePart, Fault, KeyedPart
from questions.families.declaration import Declaration, PartBuilder
from questions.families.options import ListDeclaration, is_right
from questions.format.problem import Problem
from questions.format.template import ListItem, PartSection
from questions.spans import maths_in


@dataclass(eq=False)
class PhraseDeclaration(ListDeclaration):
    match_case: bool

    def build(self, name: str, section: PartSection, builder: PartBuilder) -> "PhrasePart":
        prompt, form = builder.ask(section.prompt), Form(Kind.PHRASE, exact=self.match_case)
        accepted, mistakes = [], []
        for item in section.items:
            text = _plain_text(item, builder)
            if is_right(item, builder):
                accepted.append(text)
            else:
                mistakes.append(Mistake(f"mistake {item.id + 1}", text, builder.explain(item.reason)))
        if not accepted:
            raise Problem(section.line, f"`{name}` needs an accepted phrase, such as `- [x] overfitting`.")
        essences = {essence_of(text, form) for text in accepted}
        if any(essence_of(mistake.reference, form) in essences for mistake in mistakes):
            builder.reject(section.line, "a wrong phrase here cannot be told from an accepted one")
        explained = tuple(mistake for mistake in mistakes if mistake.explanation)
        key = Key(form, accepted[0], explained, alternatives=tuple(accepted[1:]))
        return PhrasePart(name, prompt, self.weight, key)


def phrase(*, match_case: bool = False) -> Declaration:
    return PhraseDeclaration(bool(match_case))


class PhrasePart(KeyedPart, frozen=True, tag="phrase"):
    """Its phrases are plain text, which is never rendered."""

    declared_by = {"phrase": phrase}
    kinds = KINDS

    @property
    def short_key(self) -> str:
        return escape(self.reference)

    def faults_in(self, text: str, met: Sequence[int]) -> Iterator[Fault]:
        """What many wrote may be a phrase that the author should accept."""
        essence = essence_of(text, self.form)
        if all(essence != essence_of(each.reference, self.form) for each in self.mistakes):
            yield Fault(essence, "They wrote:", f"<p>{escape(text)}</p>")

    def input_lines(self) -> list[str]:
        return [f"({self.hint})"]

    def key_lines(self) -> list[str]:
        return super().key_lines() + [f"Also accepted: {text}" for text in self.key.alternatives]

    def winning_guesses(self) -> list[str]:
        return []  # a name has to be known, not guessed

    def asks_the_same_as(self, old: BasePart) -> bool:
        """Not if capitals now count, of which the student's hint said nothing."""
        return (
            isinstance(old, PhrasePart)
            and super().asks_the_same_as(old)
            and self.form.exact <= old.form.exact
        )

    @property
    def right_answer(self) -> object:
        return {self.reference, *self.key.alternatives}

    def fitted_to(self, old: BasePart) -> Self | None:
        return self if isinstance(old, PhrasePart) else None


def _plain_text(item: ListItem, builder: PartBuilder) -> str:
    text = " ".join(builder.ask(item.text).split())
    if any(maths_in(text)) or not 0 < len(text) <= LONGEST:
        advice = f"Write it as a student would type it: with no LaTeX, and in 1 to {LONGEST} characters."
        raise Problem(item.text.line, f"No student could type this phrase. {advice}")
    return text
