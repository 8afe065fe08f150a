"""Pairs to match. An answer gives the place of an option for each item, or nothing: "2,,0"."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from grading.errors import Unreadable, blaming_author
from grading.families.places import picks_in
from grading.parts import Form, Key, Kind, Mark, Reading, Verdict

KINDS: tuple[Kind, ...] = (Kind.MATCHING,)
IS_TYPED = False


def read(text: str, form: Form) -> Reading:
    picks_in(text, form)
    return Reading("")


def hint(form: Form) -> str:
    return "Choose a match for each. An option may be used once, more than once, or not at all."


def mark(text: str, key: Key, earlier: Mapping[str, object]) -> tuple[Mark, None]:
    with blaming_author("The key"):
        right = picks_in(key.reference, key.form)
    try:
        given = picks_in(text, key.form)
    except Unreadable as error:
        return Mark(Verdict.INVALID, message=str(error)), None
    if set(given) == {None}:
        return Mark(Verdict.BLANK), None
    count = sum(ours == theirs for ours, theirs in zip(given, right, strict=True))
    result = Mark.for_share(Fraction(count, len(right)))
    if result.verdict == Verdict.PARTIAL:
        return replace(result, message=f"You have {count} of the {len(right)} pairs right."), None
    return result, None
