"""Which step needs which, from boxes such as `[2]`, `[3 after 1]` and `[<<height>>]`."""

import math
import re
from collections.abc import Sequence
from typing import Any

from questions.families.declaration import PartBuilder
from questions.format.problem import Problem
from questions.format.template import ListItem

HOW_TO_WRITE = (
    "A step starts with `- [2]`, `- [3 after 1]` or `- [<<number>>]`, and a false one with `- [ ]`."
)


def needs_of(items: Sequence[ListItem], builder: PartBuilder) -> dict[int, set[int]]:
    """For the id of each true step, those of all that must come before it, directly or through others."""
    numbers = {item.id: number for item in items if (number := number_of(item, builder)) is not None}
    needs: dict[int, set[int]] = {}
    for item in sorted((item for item in items if item.id in numbers), key=lambda item: numbers[item.id]):
        lower = {number for number in numbers.values() if number < numbers[item.id]}
        named = _named_by(item, lower)
        direct = {other for other, number in numbers.items() if number in named}
        needs[item.id] = direct.union(*(needs[other] for other in direct))
    return needs


def number_of(item: ListItem, builder: PartBuilder) -> float | None:
    """None for a false step."""
    if item.box == " ":
        return None
    try:
        if item.code:
            return as_number(builder.evaluate(item.code, item.text.line))
        return float(item.box.split()[0])
    except (TypeError, ValueError) as error:
        raise Problem(item.text.line, f"This step has no number. {HOW_TO_WRITE}") from error


def as_number(value: Any) -> float | None:
    """Rounded, so that two ways of working out one number tie."""
    if value is None:
        return None
    if str(value) in ("True", "False") or not math.isfinite(value):
        raise ValueError("give a step a number, or None if it is false")
    return float(f"{round(float(value), 12):.9g}")


def ranks(numbers: Sequence[float | None]) -> list[float]:
    """The place of each among the different numbers, from 1. A false step has 0."""
    different = sorted({number for number in numbers if number is not None})
    return [0 if number is None else different.index(number) + 1 for number in numbers]


def _named_by(item: ListItem, lower: set[float]) -> set[float]:
    """The numbers of the steps that it comes after: all the lower ones, unless it names some."""
    if item.code or "after" not in item.box:
        return lower
    named = set(map(float, re.findall(r"\d+", item.box)[1:]))
    if strangers := named - lower:
        rule = "must be the number of a step, and lower than its own"
        raise Problem(item.text.line, f"This step comes after {min(strangers):g}, which {rule}.")
    return named
