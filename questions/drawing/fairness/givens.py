"""Finds the givens that a prompt shows rounded, and works the question from them as they are shown."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy

from questions.drawing.decimals import magnitude, terminates, to_places
from questions.drawing.display import SIGNIFICANT_FIGURES
from questions.drawing.fairness.prompts import Given
from questions.drawing.fairness.reruns import Reruns, Step, Working, as_float, as_the_author
from questions.drawing.values import exact

ROUNDING_STYLES = (".", "~", "%")
NUDGE = sympy.Rational(1, 10**8)


@dataclass(frozen=True)
class RoundedGiven:
    place: int  # among the givens
    value: Any
    shown: Any
    line: int
    first_part: int


def workings_as_shown(reruns: Reruns, original: Working) -> Iterator[tuple[RoundedGiven, Working]]:
    rounded = _rounded_givens(original)
    for line in {given.line for given in rounded}:  # the cells of a table are rounded together
        together = [given for given in rounded if given.line == line]
        swap = _Swap({given.value: given.shown for given in together})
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
    nudged = reruns.rerun(as_the_author, parameters={name: value * (1 + NUDGE)})
    if nudged is None or len(nudged.givens) != len(original.givens):
        return
    moved = {place for place, given in enumerate(original.givens) if given != nudged.givens[place]}
    if not moved <= {given.place for given in rounded}:
        return
    for given in rounded:
        shift = float(_unrounded(nudged.givens[given.place], nudged) - given.value)
        if shift:
            inferred = value * (1 + NUDGE * exact(float(given.shown - given.value) / shift))
            if working := reruns.rerun(as_the_author, parameters={name: inferred}):
                yield given, working


def _rounded_givens(working: Working) -> list[RoundedGiven]:
    """But not those that are shown exactly too, as in `1/3 ≈ 0.33`."""
    if not working.roundings and not any(given.style.startswith(ROUNDING_STYLES) for given in working.givens):
        return []
    found = [
        RoundedGiven(place, _unrounded(given, working), _as_shown(given), given.line, given.first_part)
        for place, given in enumerate(working.givens)
        if _is_number(given.value)
    ]
    whole = {given.value for given in found if given.value == given.shown}
    return [given for given in found if given.value not in whole]


def _unrounded(given: Given, working: Working) -> Any:
    for before, after in working.roundings:
        if _is_number(before) and after is given.value:
            return exact(before)
    return exact(given.value)


def _as_shown(given: Given) -> Any:
    value = exact(given.value)
    if given.style.startswith("."):
        places = int(given.style.strip(".f"))
    elif given.style == "~" or (given.style == "%" and not terminates(value)):
        places = max(0, SIGNIFICANT_FIGURES - 1 - magnitude(value))
    else:
        return value
    return sympy.Rational(str(to_places(value, places)))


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
        if isinstance(value, np.ndarray) and value.dtype == float and value.size <= 1000:
            return np.reshape([self.within(entry) for entry in value.flat], value.shape)
        if isinstance(value, float) and np.isfinite(value):
            return type(value)(self.shown.get(exact(value), value))
        return self.shown.get(value, value) if isinstance(value, sympy.Expr) else value
