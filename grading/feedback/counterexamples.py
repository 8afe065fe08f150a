"""Shows a student one point at which a formula goes wrong."""

from contextlib import suppress

from flint import fmpq

from grading.answers import NoValue, value_of
from grading.arithmetic.effort import Exhausted, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.numerals import readable, rounded
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import ZERO, absolute
from grading.arithmetic.sizes import SCALAR
from grading.equivalence.comparison import Outcome
from grading.equivalence.samples import has_data
from grading.errors import Unreadable
from grading.feedback.worked_cases import in_words, is_on_a_boundary, small_points, written
from grading.feedback.wrong_answer import WrongAnswer
from grading.notation.typography import GREEK
from grading.tree import variables_in


def counterexample(case: WrongAnswer, point: Point) -> str:
    """One sentence, or nothing if there is no point near this one that a student could check."""
    used = variables_in(case.answer.typed) | variables_in(case.key.typed)
    scope = case.rules.scope
    if (scope.sizes and has_data(case.rules.domains)) or used & {*scope.shapes, *scope.rows, *scope.laws}:
        return _worked_case(case)
    if not used or case.key.shaped.shape != SCALAR:
        return ""
    with working_at(Precision.QUICK), suppress(Exhausted, Unreadable, ArithmeticError):
        if simple := _simplified(case, point):
            values = ((GREEK.get(name, name), entries(simple[name])[0]) for name in sorted(used))
            return _sentence(
                case, simple, "At " + ", ".join(f"{name} = {readable(x, 8)}" for name, x in values)
            )
    return ""


def _worked_case(case: WrongAnswer) -> str:
    comparison = case.comparison(ZERO)
    with working_at(Precision.QUICK), suppress(Exhausted, Unreadable, ArithmeticError):
        for point in small_points(case.rules.domains):
            is_telling = comparison.at(point) is Outcome.DIFFERENT and not is_on_a_boundary(case, point)
            if is_telling and (place := in_words(case, point)):
                return _sentence(case, point, f"With {place},")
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
    wanted = value_of(case.key.program, point, case.budget)
    try:
        given = value_of(case.answer.program, point, case.budget)
    except NoValue:
        return f"{place} yours has no value; it should be {written(wanted)}."
    pairs = list(zip(entries(given), entries(wanted), strict=True))
    for digits in (4, 6, 9, 16):
        if any(absolute(x - y) * 10 ** (digits - 1) > absolute(y) for x, y in pairs):
            return f"{place} yours gives {written(given, digits)}; it should be {written(wanted, digits)}."
    return ""
