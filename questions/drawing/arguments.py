"""Checks and converts what a block passes to the functions that declare its parts."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import sympy

from grading import Form
from questions.drawing.code import blamed_on, line_in_template
from questions.drawing.maths import MistakeDeclaration
from questions.drawing.sets import in_order, open_ends_of
from questions.drawing.text_keys import from_text
from questions.drawing.values import exact
from questions.families.declaration import Declaration
from questions.format.template import MAX_NAME


def mistake(value: Any, explanation: str, name: str | None = None) -> MistakeDeclaration:
    if name and len(str(name)) > MAX_NAME:
        raise ValueError(f"a mistake's name can have at most {MAX_NAME} characters")
    return MistakeDeclaration(as_answer(value), explanation, name, calling_line(), open_ends_of(value))


def names_in(given: Any) -> tuple[str, ...]:
    """One name or variable, or several."""
    return tuple(map(str, [given] if isinstance(given, str | sympy.Basic) else given))


def in_order_of(names: Sequence[str], values: Any) -> Any:
    if not isinstance(values, Mapping):
        return values
    by_name = {str(name): value for name, value in values.items()}
    if by_name.keys() != set(names):
        raise TypeError(f"each mistake needs a value for each of {', '.join(names)}")
    return exact([by_name[name] for name in names])


def mistake_from_text(
    declared: MistakeDeclaration, form: Form, variables: Sequence[Any]
) -> MistakeDeclaration:
    with blamed_on(declared.line):
        return replace(declared, value=from_text(declared.value, form, variables))


def check_mistakes(mistakes: Iterable[Any]) -> None:
    if not all(each is None or isinstance(each, MistakeDeclaration) for each in mistakes):
        raise TypeError("only mistake(...) may follow the key; put a key of several numbers in a list")


def as_answer(value: Any) -> Any:
    if isinstance(value, str | Mapping):
        return value
    if isinstance(value, Declaration):
        return value.answer
    if isinstance(value, set | frozenset | sympy.FiniteSet):
        value = in_order(value)
    if isinstance(value, sympy.Interval):
        value = [value.start, value.end]
    return exact(value)


def weight_of(points: int) -> int:
    if points != int(points) or not 1 <= points <= 100:
        raise ValueError("points must be a whole number from 1 to 100")
    return int(points)


def calling_line() -> int:
    return line_in_template(inspect.currentframe())
