"""Shows a student one point at which a formula goes wrong."""

from contextlib import suppress

from flint import fmpq

from grading.answers import NoValue
from grading.arithmetic.effort import Exhausted, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.numerals import readable, rounded
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import ZERO, absolute
from grading.arithmetic.sizes import SCALAR
from grading.errors import Unreadable
from grading.feedback.wrong_answer import WrongAnswer
from grading.notation.typography import GREEK
from grading.tree import variables_in


def counterexample(case: WrongAnswer, point: Point) -> str:
    """One sentence, or nothing if there is no point near this one that a student could check."""
    used = variables_in(case.answer.typed) | variables_in(case.key.typed)
    if not used or used & set(case.rules.shapes) or case.key.shaped.shape != SCALAR:
        return ""
    with working_at(Precision.QUICK), suppress(Exhausted, Unreadable):
        if simple := _simplified(case, point):
            values = ((GREEK.get(name, name), entries(simple[name])[0]) for name in sorted(used))
            return _sentence(case, simple, ", ".join(f"{name} = {readable(x, 8)}" for name, x in values))
    return ""


def _simplified(case: WrongAnswer, point: Point) -> Point | None:
    """The point with as few digits as still show the same fault."""
    comparison = case.comparison(ZERO)
    for digits in (2, 3, 5, 8):
        simple = {name: rounded(x, digits) for name, x in point.items() if isinstance(x, fmpq)}
        if all(x == point[name] for name, x in simple.items()):
            return point
        inside = all(simple[name] in domain for name, domain in case.rules.domains if name in simple)
        if inside and comparison.at({**point, **simple}) is comparison.at(point):
            return {**point, **simple}
    return None


def _sentence(case: WrongAnswer, point: Point, place: str) -> str:
    (wanted,) = case.wanted(point)
    try:
        (given,) = case.given(point)
    except NoValue:
        return f"At {place} yours has no value; it should be {readable(wanted)}."
    for digits in (4, 6, 9, 16):
        if absolute(given - wanted) * 10 ** (digits - 1) > absolute(wanted):
            return (
                f"At {place} yours gives {readable(given, digits)}; it should be {readable(wanted, digits)}."
            )
    return ""
