"""Steps to put in order. An answer lists the places of the steps that it uses, first to last: "2,0,3"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from grading.errors import BadKey, Unreadable, blaming_author
from grading.families.places import place_in
from grading.parts import Form, Key, Kind, Mark, Reading, Verdict

KINDS: tuple[Kind, ...] = (Kind.ORDERING,)
IS_TYPED = False


def read(text: str, form: Form) -> Reading:
    steps_in(text, form)
    return Reading("")


def hint(form: Form) -> str:
    return "Put the steps in order, first to last. Leave out any that do not belong."


def mark(text: str, key: Key, earlier: Mapping[str, object]) -> tuple[Mark, None]:
    """Credit is for the steps before the first that does not follow."""
    if not key.needs or len(key.needs) != key.form.options:
        raise BadKey("An ordering needs to know what each of its steps comes after.")
    with blaming_author("The key"):
        true = steps_in(key.reference, key.form)
    try:
        given = steps_in(text, key.form)
    except Unreadable as error:
        return Mark(Verdict.INVALID, message=str(error)), None
    if not given:
        return Mark(Verdict.BLANK), None
    sound = sound_steps(given, key)
    result = Mark.for_share(Fraction(sound, max(len(true), len(given))))
    return replace(result, message=_account(given, sound, true)), None


def steps_in(text: str, form: Form) -> list[int]:
    steps = [place_in(piece, form.options) for piece in text.split(",")] if text.strip() else []
    if len(set(steps)) < len(steps):
        raise Unreadable("Use each step only once.")
    return steps


def sound_steps(given: Sequence[int], key: Key) -> int:
    """How many steps follow, before the first that is false or comes too early."""
    true = steps_in(key.reference, key.form)
    for count, step in enumerate(given):
        if step not in true or not set(key.needs[step]) <= set(given[:count]):
            return count
    return len(given)


def _account(given: Sequence[int], sound: int, true: Sequence[int]) -> str:
    if sound == len(given):
        return "" if sound == len(true) else "What you have is in order, but it is not complete."
    if given[sound] not in true:
        return f"Your step {sound + 1} does not belong."
    return f"Your step {sound + 1} does not follow: another step must come before it."
