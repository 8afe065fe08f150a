"""Warns of ways in which a student could score without doing the mathematics."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Any

from questions.content import FAMILIES, Content, Part
from questions.format.problem import Problem
from questions.format.template import PartSection, Template

ENOUGH_VARIANTS = 50
ENOUGH_TO_JUDGE = 20
TOO_OFTEN = 0.5


def weaknesses(template: Template, variants: Sequence[Content], asked_for: int) -> Iterator[Problem]:
    if len(variants) < min(asked_for, ENOUGH_VARIANTS):
        yield Problem(
            1, f"Too few distinct variants: only {len(variants)}. Aim for {ENOUGH_VARIANTS} or more."
        )
    if not template.solution.text:
        yield Problem(1, "There is no `## Solution`, so students get no worked answer.")
    if len(variants) >= ENOUGH_TO_JUDGE:
        for name, section in template.sections.items():
            parts = [variant.part(name) for variant in variants]
            yield from _constant_guess(section, parts)
            yield from _giveaways(section, parts)


def _constant_guess(section: PartSection, parts: list[Part]) -> Iterator[Problem]:
    guesses = Counter(guess for part in parts for guess in part.winning_guesses())
    for guess, wins in guesses.most_common(1):
        # Between two choices, some guess wins half of the time however fair they are.
        fair = max(TOO_OFTEN, parts[0].chance + 0.1)
        if wins / len(parts) > fair + sqrt(fair * (1 - fair) / len(parts)) * 2:
            yield Problem(
                section.line,
                f"A constant guess wins too often: {guess} earns `{parts[0].name}` "
                f"in {wins} of {len(parts)} variants.",
            )


def _giveaways(section: PartSection, parts: list[Part]) -> Iterator[Problem]:
    for family in FAMILIES:
        own: list[Any] = [part for part in parts if isinstance(part, family)]
        if own:
            yield from (Problem(section.line, warning) for warning in family.giveaways(section, own))
