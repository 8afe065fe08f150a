"""Shows a student one point at which a formula goes wrong."""

from flint import fmpq

from grading.answers import Answer, value_of
from grading.errors import Unreadable
from grading.matrices import Matrix, Value
from grading.numerals import readable
from grading.programs import Budget, Point
from grading.tree import variables_in
from grading.typography import GREEK


def counterexample(answer: Answer, key: Answer, point: Point, budget: Budget) -> str:
    """One sentence, or nothing if the point is not one that a student could check."""
    used = variables_in(answer.typed) | variables_in(key.typed)
    settings = {name: value for name, value in point.items() if name in used and isinstance(value, fmpq)}
    if not settings or len(settings) < len(used):
        return ""
    wanted = _value(key, point, budget)
    given = _value(answer, point, budget)
    if wanted is None or isinstance(wanted, Matrix) or isinstance(given, Matrix):
        return ""
    place = ", ".join(f"{GREEK.get(name, name)} = {readable(value, 12)}" for name, value in settings.items())
    if given is None:
        return f"At {place} yours has no value; it should be {readable(wanted)}."
    for digits in (4, 8, 16):
        if readable(given, digits) != readable(wanted, digits):
            return (
                f"At {place} yours gives {readable(given, digits)}; it should be {readable(wanted, digits)}."
            )
    return ""


def _value(formula: Answer, point: Point, budget: Budget) -> Value | None:
    try:
        return value_of(formula.program, point, budget)
    except Unreadable:
        return None
