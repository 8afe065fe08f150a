"""A verdict with its reason. An answer is the place of each: "1,3". Only both together earn anything."""

from collections.abc import Mapping
from fractions import Fraction

from grading.errors import Unreadable, blaming_author
from grading.families.places import picks_in
from grading.parts import Form, Key, Kind, Mark, Reading, Verdict

KINDS: tuple[Kind, ...] = (Kind.VERDICT,)
IS_TYPED = False


def read(text: str, form: Form) -> Reading:
    _picked(text, form)
    return Reading("")


def hint(form: Form) -> str:
    return "Choose an answer and its reason. Both must be right."


def mark(text: str, key: Key, earlier: Mapping[str, object]) -> tuple[Mark, None]:
    with blaming_author("The key"):
        right = _picked(key.reference, key.form)
    try:
        given = _picked(text, key.form)
    except Unreadable as error:
        return Mark(Verdict.INVALID, message=str(error)), None
    if given == [None, None]:
        return Mark(Verdict.BLANK), None
    if given == right:
        return Mark(Verdict.CORRECT, Fraction(1)), None
    if given[0] == right[0]:
        return Mark(Verdict.INCORRECT, message="Your answer is right, but that is not the reason."), None
    return Mark(Verdict.INCORRECT), None


def _picked(text: str, form: Form) -> list[int | None]:
    verdict, reason = picks_in(text, form)
    if verdict is None and reason is not None:
        raise Unreadable("Choose an answer too. A reason alone earns nothing.")
    if reason is None and verdict is not None:
        raise Unreadable("Choose a reason too. An answer alone earns nothing.")
    return [verdict, reason]
