"""One choice, and all that apply. Options are named by position, from 0."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from grading.errors import BadKey, Unreadable, blaming_author, quote
from grading.parts import Form, Key, Kind, Mark, Reading, Verdict

KINDS: tuple[Kind, ...] = Kind.CHOICE, Kind.ALL_THAT_APPLY
IS_TYPED = False
NONE = "none"


def read(text: str, form: Form) -> Reading:
    return Reading(", ".join(map(str, sorted(_ticked(text, form)))) or r"\text{none}")


def hint(form: Form) -> str:
    if form.kind == Kind.CHOICE:
        return "Choose one."
    return "Tick all that apply. A wrong tick cancels credit."


def mark(text: str, key: Key, earlier: Mapping[str, object]) -> tuple[Mark, None]:
    try:
        return _mark(text, key), None
    except Unreadable as error:
        return Mark(Verdict.INVALID, message=str(error)), None


def as_text(positions: Iterable[int]) -> str:
    """The answer that ticks these options."""
    return ",".join(map(str, sorted(positions))) or NONE


def _ticked(text: str, form: Form) -> frozenset[int]:
    if form.options < 1:
        raise BadKey("A choice needs to know how many options there are.")
    several = form.kind == Kind.ALL_THAT_APPLY
    if several and text.strip().lower() == NONE:
        return frozenset()
    pieces = [piece.strip() for piece in text.split(",")]
    if not all(re.fullmatch("[0-9]{1,4}", piece) and int(piece) < form.options for piece in pieces):
        raise Unreadable(f"{quote(text)} is not among the options. Choose from the list.")
    positions = frozenset(map(int, pieces))
    if len(positions) > 1 and not several:
        raise Unreadable("Choose only one option.")
    return positions


def _mark(text: str, key: Key) -> Mark:
    with blaming_author("The key"):
        right = _ticked(key.reference, key.form)
        traps = [(mistake, _ticked(mistake.reference, key.form)) for mistake in key.mistakes]
    if not text.strip():
        return Mark(Verdict.BLANK)
    chosen = _ticked(text, key.form)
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
