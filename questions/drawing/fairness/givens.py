"""Finds the givens that a prompt shows rounded, and works the question from them as they are shown."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy

from questions.drawing.decimals import magnitude, terminates, to_places
from questions.drawing.display import SIGNIFICANT_FIGURES
from questions.drawing.fairness.prompts import Given
from questions.drawing.fairness.reruns import Reruns, Working
from questions.drawing.fairness.steps import Step, as_float, as_the_author
from questions.drawing.values import exact

ROUNDING_STYLES = (".", "~", "%")
NUMERAL = re.compile(r"(?<![\w.])(?P<digits>-?\d+(\.\d+|(?=\\?%)))(?P<percent>\\?%)?")
NUDGE = sympy.Rational(1, 10**8)
LARGEST_ARRAY = 1000


@dataclass(frozen=True)
class RoundedGiven:
    place: int  # among the givens
    value: Any
    shown: Any
    line: int
    first_part: int


def workings_as_shown(reruns: Reruns, original: Working) -> Iterator[tuple[RoundedGiven, Working]]:
    rounded = _rounded_givens(original)
    in_text = list(_rounded_in_text(reruns, original))
    for line in sorted({given.line for given in rounded + in_text}):  # a table's cells are rounded together
        together = [given for given in rounded + in_text if given.line == line]
        swap = _Swap({given.value / scale: given.shown / scale for given in together for scale in (100, 1)})
        parameters = {name: swap.within(value) for name, value in reruns.parameters.items()}
        if working := reruns.rerun(swap, chained=True, parameters=parameters):
            yield together[0], working
    if rounded:
        for name in reruns.parameters:
            yield from _with_parameter_inferred(name, rounded, reruns, original)


def _with_parameter_inferred(
    name: str, rounded: list[RoundedGiven], reruns: Reruns, original: Working
) -> Iterator[tuple[RoundedGiven, Working]]:
    """Where a parameter shows only through a rounded given, as n does in `<<1 / n:.2f>>`."""
    value = reruns.parameters[name]
    if not isinstance(value, sympy.Rational):
        return
    nudged = reruns.rerun(as_the_author, (), parameters={name: value * (1 + NUDGE)})
    if nudged is None or len(nudged.givens) != len(original.givens):
        return
    moved = {place for place, given in enumerate(original.givens) if given != nudged.givens[place]}
    if not moved <= {given.place for given in rounded}:
        return
    after = {given.place: given.value for given in _rounded_givens(nudged)}
    for given in rounded:
        shift = float(after.get(given.place, given.value) - given.value)
        if shift:
            inferred = value * (1 + NUDGE * exact(float(given.shown - given.value) / shift))
            if working := reruns.rerun(as_the_author, (), parameters={name: inferred}):
                yield given, working


def _rounded_givens(working: Working) -> list[RoundedGiven]:
    """The givens that a style or a function shows rounded, unless shown exactly too, as in `1/3 ≈ 0.33`."""
    if not working.roundings and not any(given.style.startswith(ROUNDING_STYLES) for given in working.givens):
        return []
    unrounded = {exact(after): exact(before) for before, after in working.roundings if _is_number(before)}
    found = []
    for place, given in enumerate(working.givens):
        for before, after in _roundings_in(given, unrounded):
            found.append(RoundedGiven(place, before, after, given.line, given.first_part))
    whole = {given.value for given in found if given.value == given.shown}
    return [given for given in found if given.value not in whole]


def _roundings_in(given: Given, unrounded: dict[Any, Any]) -> list[tuple[Any, Any]]:
    if given.roundings:
        return [(exact(before), exact(after)) for before, after in given.roundings if _is_number(before)]
    if not _is_number(given.value):
        return []
    value = exact(given.value)
    return [(unrounded.get(value, value), _as_shown(value, given.style))]


def _as_shown(value: Any, style: str) -> Any:
    if style.startswith("."):
        places = int(style.strip(".f"))
    elif style == "~" or (style == "%" and not terminates(value)):
        places = max(0, SIGNIFICANT_FIGURES - 1 - magnitude(value))
    else:
        return value
    return sympy.Rational(str(to_places(value, places)))


def _rounded_in_text(reruns: Reruns, original: Working) -> Iterator[RoundedGiven]:
    """A decimal that Python formatted, as in f"{p:.2f}", is known by the value that it is nearest to."""
    numerals = [
        (place, given, found)
        for place, given in enumerate(original.givens)
        if isinstance(given.value, str)
        for found in NUMERAL.finditer(given.value)
        if found["digits"].lstrip("-") not in reruns.template.code.text
    ]
    if not numerals:
        return
    sources = [*reruns.parameters.values(), *(step.result for step in reruns.steps)]
    values = [value for source in sources for value in _entries(source) if _is_number(value)]
    shown_whole = {as_float(given.value) for given in original.givens if not given.style}
    for place, given, found in numerals:
        scale = 100 if found["percent"] else 1
        shown = sympy.Rational(found["digits"]) / scale
        half_unit = 0.5 / scale / 10 ** len(found["digits"].partition(".")[2])
        nearest = min(values, key=lambda value: abs(as_float(value) - float(shown)), default=shown)
        gap = abs(as_float(nearest) - float(shown))
        if half_unit * 1e-9 < gap <= half_unit and as_float(nearest) not in shown_whole:
            yield RoundedGiven(place, exact(nearest), shown, given.line, given.first_part)


def _entries(value: Any) -> list[Any]:
    if isinstance(value, np.ndarray):
        return list(value.flat[:LARGEST_ARRAY])
    return list(value)[:LARGEST_ARRAY] if isinstance(value, list | sympy.MatrixBase) else [value]


def _is_number(value: Any) -> bool:
    return not isinstance(value, bool) and math.isfinite(as_float(value))


@dataclass(frozen=True)
class _Swap:
    """A student who has only the shown value of each given."""

    shown: dict[Any, Any]

    def __call__(self, step: Step) -> Any:
        return self.within(step.result)

    def within(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.within(item) for item in value]
        if isinstance(value, sympy.MatrixBase):
            return value.applyfunc(self.within)
        if isinstance(value, np.ndarray) and value.dtype == float and value.size <= LARGEST_ARRAY:
            return np.reshape([self.within(entry) for entry in value.flat], value.shape)
        if isinstance(value, float) and np.isfinite(value):
            return type(value)(self.shown.get(exact(value), value))
        return self.shown.get(value, value) if isinstance(value, sympy.Expr) else value
