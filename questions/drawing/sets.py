"""A set or an interval as it is shown. A key holds either as a plain column of numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import sympy

from questions.drawing.values import exact


@dataclass(frozen=True)
class Delimited:
    """Exact entries between two delimiters."""

    opening: str
    entries: tuple[Any, ...]
    closing: str


def as_set(members: Iterable[Any]) -> Delimited:
    return Delimited(r"\{", tuple(map(exact, members)), r"\}")


def as_interval(ends: Iterable[Any], open_ends: tuple[bool, bool]) -> Delimited:
    entries = tuple(map(exact, ends))
    opening = "(" if open_ends[0] or entries[0].is_infinite else "["
    closing = ")" if open_ends[1] or entries[-1].is_infinite else "]"
    return Delimited(opening, entries, closing)


def open_ends_of(interval: Any) -> tuple[bool, bool]:
    if isinstance(interval, sympy.Interval):
        return bool(interval.left_open), bool(interval.right_open)
    return False, False


def in_order(members: Iterable[Any]) -> list[Any]:
    """From the least to the greatest where that can be told, and in one fixed order otherwise."""
    ordered = sorted(map(exact, members), key=sympy.default_sort_key)
    if all(getattr(member, "is_comparable", False) for member in ordered):
        ordered.sort()
    return ordered
