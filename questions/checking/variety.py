"""Can a student score without doing the mathematics?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt

from questions.content import Content, Part
from questions.format.problem import Problem
from questions.format.template import Section, Template

ENOUGH_VARIANTS = 50
ENOUGH_TO_JUDGE = 20
TOO_OFTEN = 0.5
LENGTH_GIVES_AWAY = 0.8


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
            yield from _telling_length(section, parts)


def _constant_guess(section: Section, parts: list[Part]) -> Iterator[Problem]:
    guesses = Counter(guess for part in parts for guess in _winning_guesses(part))
    for guess, wins in guesses.most_common(1):
        # Between two choices, some guess wins half of the time however fair they are.
        by_chance = 1 / len(parts[0].options) if parts[0].kind == "choice" else 0
        fair = max(TOO_OFTEN, by_chance + 0.1)
        if wins / len(parts) > fair + sqrt(fair * (1 - fair) / len(parts)) * 2:
            yield Problem(
                section.line,
                f"A constant guess wins too often: {guess} earns `{parts[0].name}` "
                f"in {wins} of {len(parts)} variants.",
            )


def _winning_guesses(part: Part) -> list[str]:
    if part.key is None or part.kind == "expression":  # a general formula has to be known, not guessed
        return []
    if not part.options:
        return [f"`{part.key.reference}`"]
    right = {str(place): option.text for place, option in enumerate(part.options, 1) if option.right}
    if not right:
        return ["ticking none"]
    return [
        f"choice number {' and '.join(right)}",
        f"choosing “{'” and “'.join(sorted(right.values()))[:200]}”",
    ]


def _telling_length(section: Section, parts: list[Part]) -> Iterator[Problem]:
    if any(item.box.startswith("<<") for item in section.items):
        return
    differences = [
        len(right.text) - len(wrong.text)
        for part in parts
        for right in part.options
        for wrong in part.options
        if right.right and not wrong.right
    ]
    for word, count in (
        ("longer", sum(d > 3 for d in differences)),
        ("shorter", sum(d < -3 for d in differences)),
    ):
        if count > LENGTH_GIVES_AWAY * len(differences):
            yield Problem(
                section.line,
                f"Length gives `{parts[0].name}` away: a right choice is {word} than a wrong one "
                f"{count / len(differences):.0%} of the time.",
            )
