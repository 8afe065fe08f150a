"""Types numbers as a student would, and asks the grader what they earn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import sympy

from grading import Key, Kind, Verdict, mark
from questions.drawing.notation import write_answer


def earns_the_mark(numbers: Sequence[float], figures: int, key: Key, answer: Any) -> bool:
    """`numbers` take the places of the finite entries of the true `answer`."""
    if key.form.kind is Kind.INTEGER:
        numerals = (str(round(number)) for number in numbers)
    else:
        numerals = (f"{number:.{figures}g}" for number in numbers)

    def typed(entry: Any) -> Any:
        return entry if entry.is_infinite else sympy.Symbol(next(numerals))

    if answer.is_Matrix:
        given = sympy.Matrix(answer.rows, answer.cols, list(map(typed, answer)))
    else:
        given = typed(answer)
    return is_right(write_answer(key.form.kind, given, {}), key)


def is_right(text: str, key: Key) -> bool:
    """Whether its numbers earn the mark. No rounding can change an interval's brackets."""
    return mark(text, replace(key, form=replace(key.form, brackets_count=False))).verdict == Verdict.CORRECT
