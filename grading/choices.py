"""One choice, and all that apply. Options are named by position, from 0."""

import re
from fractions import Fraction

from grading.errors import BadKey, Unreadable, blaming_author, quote
from grading.parts import Form, Key, Kind, Mark, Verdict


def ticked(text: str, form: Form) -> frozenset[int]:
    if form.options < 1:
        raise BadKey("A choice needs to know how many options there are.")
    several = form.kind == Kind.ALL_THAT_APPLY
    if several and text.strip().lower() == "none":
        return frozenset()
    pieces = [piece.strip() for piece in text.split(",")]
    if not all(re.fullmatch("[0-9]{1,4}", piece) and int(piece) < form.options for piece in pieces):
        raise Unreadable(f"{quote(text)} is not among the options. Choose from the list.")
    positions = frozenset(map(int, pieces))
    if len(positions) > 1 and not several:
        raise Unreadable("Choose only one option.")
    return positions


def mark_choice(text: str, key: Key) -> Mark:
    with blaming_author("The key"):
        right = ticked(key.reference, key.form)
        traps = [(mistake, ticked(mistake.reference, key.form)) for mistake in key.mistakes]
    if not text.strip():
        return Mark(Verdict.BLANK)
    chosen = ticked(text, key.form)
    if chosen == right:
        return Mark(Verdict.CORRECT, Fraction(1))
    several = key.form.kind == Kind.ALL_THAT_APPLY
    errors = chosen ^ right if several else chosen
    made = [mistake for mistake, positions in traps if positions & errors]
    score = _partial_credit(chosen, right, key.form.options) if several else Fraction(0)
    return Mark(
        Verdict.PARTIAL if score else Verdict.INCORRECT,
        score,
        message="\n\n".join(dict.fromkeys(mistake.explanation for mistake in made)),
        mistake=made[0].name if made else None,
    )


def _partial_credit(chosen: frozenset[int], right: frozenset[int], options: int) -> Fraction:
    """The share of right options ticked, less the share of wrong ones: all or none ticked earns 0."""
    found = Fraction(len(chosen & right), len(right) or 1)
    fallen_for = Fraction(len(chosen - right), options - len(right) or 1)
    return max(found - fallen_for, Fraction(0))
