"""`round`, `N` and their kin as an author means them: they give a decimal, and a half rounds up.

Python and numpy round a half to the even digit, and sympy's result is a short binary number.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import sympy

from questions.drawing.decimals import to_decimal, to_figures, to_places
from questions.drawing.values import exact

FULL_PRECISION = 15
# Asking for this many figures means "make it a float", and exact arithmetic on those grows without bound.
WORKING_PRECISION = 6


class Rounded(sympy.Rational):  # type: ignore[misc]
    """An exact number that turns into text as the decimal that it was rounded to."""

    __slots__ = ()

    def __hash__(self) -> int:
        return hash(sympy.Rational(self.p, self.q))

    def _sympystr(self, printer: Any) -> str:
        return f"{to_decimal(self):f}"

    _latex = _sympystr


@dataclass(frozen=True)
class Rounder:
    resolve: Callable[[Any], Any]  # replaces parts by their keys
    history: list[tuple[Any, Any]] = field(default_factory=list)  # each value, and what it was rounded to

    def round(self, number: Any, ndigits: Any = None) -> Any:
        """Python's `round`. An exact number stays exact, and a float stays a float."""
        number = self.resolve(number)
        return self._noted(number, _round_number(number, ndigits))

    def round_array(self, a: Any, decimals: Any = 0, out: Any = None) -> Any:
        """numpy's `round`."""
        rounded = self._noted(np.array(a), round_array(a, decimals))
        if out is not None:
            out[...] = rounded
        return rounded

    def to_figures(self, x: Any, n: Any = FULL_PRECISION, **options: Any) -> Any:
        """sympy's `N`. The numbers in a formula are rounded one by one."""
        if n >= FULL_PRECISION:
            return sympy.N(x, n, **options)
        number = sympy.sympify(x, rational=True) if isinstance(x, str) else exact(self.resolve(x))
        value = sympy.N(number, 2 * FULL_PRECISION, **options)
        floats = value.atoms(sympy.Float)
        decimals = {each: str(to_figures(each, int(n))) for each in floats}
        if n >= WORKING_PRECISION:
            return value.xreplace({each: sympy.Float(decimals[each], 2 * FULL_PRECISION) for each in floats})
        return self._noted(number, value.xreplace({each: Rounded(decimals[each]) for each in floats}))

    def as_meant(self, function: Any) -> Any:
        """Our version of `np.round`, `x.round`, `x.evalf`, `x.n` or `Float`. Any other function stays."""
        owner = getattr(function, "__self__", None)
        if isinstance(owner, np.ndarray | np.generic):
            return partial(self.round_array, owner)
        if isinstance(owner, sympy.Basic | sympy.MatrixBase):
            return partial(self.round if function.__name__ == "round" else self.to_figures, owner)
        if function is np.round or function is np.around:
            return self.round_array
        if function is sympy.N:
            return self.to_figures
        if function is sympy.Float:
            return self._float
        return function

    def _noted(self, value: Any, rounded: Any) -> Any:
        if isinstance(value, list | tuple | np.ndarray | sympy.MatrixBase):
            self.history.extend(zip(np.ravel(value), np.ravel(rounded), strict=True))
        else:
            self.history.append((value, rounded))
        return rounded

    def _float(self, num: Any, dps: Any = None, **options: Any) -> Any:
        if dps and dps < FULL_PRECISION:
            return self.to_figures(num, dps)
        return sympy.Float(num, dps, **options)


def round_array(a: Any, decimals: Any = 0) -> Any:
    array, places = np.asarray(a), int(decimals)
    if array.dtype == object or (array.dtype.kind in "iu" and places < 0):
        return np.vectorize(_round_number, otypes=[array.dtype])(array, places)[()]
    if array.dtype.kind != "f":
        return np.round(array, places)
    # The float 1.005 is a hair below the half that it stands for.
    hair = np.minimum(np.abs(array) * 1e-15, 10.0 ** (-places - 3))
    return np.round(array + np.copysign(hair, array), places)


def _round_number(number: Any, ndigits: Any) -> Any:
    places = int(ndigits or 0)
    if isinstance(number, list | tuple):
        return [_round_number(item, ndigits) for item in number]
    if isinstance(number, np.ndarray):
        return round_array(number, places)
    if isinstance(number, sympy.MatrixBase):
        return number.applyfunc(lambda entry: _round_number(entry, places))
    if isinstance(number, float | np.floating):
        rounded = round_array(number, places)
        return int(rounded) if ndigits is None else type(number)(rounded)
    decimal = to_places(exact(number), places)
    return int(decimal) if isinstance(number, int | np.integer) else Rounded(str(decimal))
