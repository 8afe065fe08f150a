"""Does the steps of one run of a program, and hands some of them to a student."""

import copy
import math
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, NamedTuple

import sympy

from questions.drawing.fairness.recipes import recipe_for


class Step(NamedTuple):
    site: int
    turn: int  # how often the site has run before, in a loop or a function
    inner: int  # 0 for the step itself, and from 1 for the steps of its recipe
    function: Callable[..., Any]
    args: tuple[Any, ...]
    result: Any


# Takes a step as the author does it, and returns what a student gets there.
Hand = Callable[[Step], Any]


class TooLong(BaseException):
    """The run has no steps left. Not an `Exception`, which the author's code or sympy's might catch."""


def as_the_author(step: Step) -> Any:
    return step.result


@dataclass
class Stepper:
    """A program's `__step__`."""

    hand: Hand
    sites: Collection[int] | None  # those that the hand does, or None for all
    resolve: Callable[[Any], Any]  # takes each result before the hand does
    known: dict[Any, Any]  # the results of sympy's calls, which are slow and mostly the same in every run
    steps_left: int
    _turns: Counter[int] = field(default_factory=Counter)

    def __call__(self, site: int, function: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise TooLong
        if function in (sum, math.prod, math.fsum, sympy.prod):  # a generator can be read only once
            args = (list(args[0]), *args[1:])
        result = self.resolve(self._call(function, args, options))
        if self.sites is not None and site not in self.sites:
            return result
        step = Step(site, self._turns[site], 0, function, args, result)
        self._turns[site] += 1
        if recipe := recipe_for(function):
            step = step._replace(result=self._by_recipe(recipe, step, options))
        return self.hand(step)

    def _by_recipe(self, recipe: Callable[..., Any], step: Step, options: dict[str, Any]) -> Any:
        """The library's own result stands, unless the hand does one of the recipe's steps another way."""
        differences: list[bool] = []

        def do(function: Callable[..., Any], *args: Any) -> Any:
            result = self.resolve(function(*args))
            theirs = self.hand(Step(step.site, step.turn, len(differences) + 1, function, args, result))
            differences.append(theirs is not result)
            return theirs

        try:
            result = recipe(do, *step.args, **options)
        except (TypeError, ValueError):
            return step.result
        return result if any(differences) else step.result

    def _call(self, function: Callable[..., Any], args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        is_sympys = (getattr(function, "__module__", None) or "").startswith("sympy")
        if not is_sympys:
            return function(*args, **options)
        call = (function, getattr(function, "__self__", None), args, *map(type, args), *options.items())
        try:
            result = self.known.get(call)
        except TypeError:  # a list or a Matrix, which may have changed since
            return function(*args, **options)
        if result is None:
            result = function(*args, **options)
            if isinstance(result, sympy.Basic | list):
                self.known[call] = result
        return copy.copy(result) if isinstance(result, list) else result


def is_constant(value: Any) -> bool:
    """sympy's own `is_number` holds for some formulas in matrices too."""
    return isinstance(value, sympy.Expr) and not value.free_symbols and bool(value.is_number)


def as_float(value: Any) -> float:
    """NaN for anything that is not a real number."""
    if isinstance(value, Real) or is_constant(value):
        with suppress(TypeError, ArithmeticError):
            return float(value)
    return math.nan
