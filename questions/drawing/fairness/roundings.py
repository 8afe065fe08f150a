"""Where the author's method leads a student who rounds as they go."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property
from random import Random
from typing import Any

import numpy as np
import sympy

from grading import FIGURES_KEPT
from questions.drawing.fairness.reruns import Reruns, Working
from questions.drawing.fairness.steps import Step, as_float, is_constant

UNLUCKY_PAIRS = 5
LONGEST_LIST = 100
NOISE = 1e-13  # of floats


@dataclass
class Calculator:
    """Rounds each step to so many figures. Whole numbers are never rounded."""

    figures: int
    # An unlucky student errs by half a unit each time, and this says which way. That covers the
    # students who do the same steps in another order, and so meet other roundings.
    luck: Callable[[], int] | None = None
    only_irrationals: bool = False
    rounded_at: set[int] = field(default_factory=set)
    _results: dict[float, Decimal] = field(default_factory=dict)

    def __call__(self, step: Step) -> Any:
        if step.function is operator.neg:
            return step.result
        return self._rounded(step.result, step.site)

    def _rounded(self, value: Any, site: int) -> Any:
        if isinstance(value, list) and len(value) <= LONGEST_LIST:  # such as the roots from `solve`
            rounded = [self._rounded(item, site) for item in value]
            return value if all(map(operator.is_, rounded, value)) else rounded
        if isinstance(value, sympy.MatrixBase):
            return value.applyfunc(lambda entry: self._rounded(entry, site))
        if isinstance(value, np.ndarray) and value.dtype == float and value.size <= LONGEST_LIST:
            return np.reshape([self._rounded(entry, site) for entry in value.flat], value.shape)
        if isinstance(value, float):
            digits = self._digits(value, site)
            return value if digits is None else type(value)(digits)
        if not is_constant(value) or value.is_Integer:
            return value
        if value.is_Rational and self.only_irrationals:
            return value
        if value.args:  # such as 3 - 2e, from `subs` or `solve`: its parts are steps too
            value = value.func(*(self._part(value, arg, site) for arg in value.args))
        digits = self._digits(as_float(value), site)
        return value if digits is None else sympy.Rational(*digits.as_integer_ratio())

    def _part(self, whole: Any, part: Any, site: int) -> Any:
        is_step = isinstance(part, sympy.Expr) and (part.args or whole.is_Add) and not part.is_Rational
        return self._rounded(part, site) if is_step else part

    def _digits(self, number: float, site: int) -> Decimal | None:
        """None if it needs no rounding."""
        if not math.isfinite(number) or (number.is_integer() and abs(number) < 1e15):
            return None
        exact = Decimal(f"{number:.14e}")
        nearest = Context(self.figures, ROUND_HALF_UP).plus(exact)
        if math.isclose(nearest, number, rel_tol=NOISE):
            return None
        self.rounded_at.add(site)
        if self.luck is None:
            return nearest
        if number not in self._results:  # the same number is rounded the same way each time
            half_unit = Decimal(5).scaleb(exact.adjusted() - self.figures)
            self._results[number] = exact + self.luck() * half_unit.copy_sign(exact)
        return self._results[number]


@dataclass
class Roundings:
    reruns: Reruns
    original: Working
    _fair: dict[int, list[Working]] = field(default_factory=dict)

    def fair(self, figures: int) -> list[Working]:
        """The workings of students who keep this many figures."""
        if figures not in self._fair:
            self._fair[figures] = self._keeping(figures)
        return self._fair[figures]

    def _keeping(self, figures: int) -> list[Working]:
        plain = Calculator(figures)
        workings = [self._work(plain, self._steps)] if self._steps else []
        if plain.rounded_at:
            unlucky = [
                Calculator(figures, _luck(pair, side)) for pair in range(UNLUCKY_PAIRS) for side in (1, -1)
            ]
            workings += [self._work(calculator, plain.rounded_at) for calculator in unlucky]
        return [working for working in workings if working]

    @cached_property
    def early(self) -> list[Working]:
        """The workings of students who keep a figure too few: throughout, or in logarithms and roots."""
        calculators = [Calculator(FIGURES_KEPT - 1, only_irrationals=only) for only in (False, True)]
        return [working for calculator in calculators if (working := self._work(calculator, self._steps))]

    @cached_property
    def _steps(self) -> set[int]:
        """The sites that a student works out. The others make the givens, which are never rounded."""
        sites = {
            step.site for step in self.reruns.steps if self.reruns.program.sites[step.site].leads_to_a_key
        }
        coarsest = Calculator(FIGURES_KEPT - 1)
        if self._work(coarsest, sites):
            return sites if coarsest.rounded_at else set()
        for step in self.reruns.steps:  # the run may have failed before it reached them all
            coarsest(step)
        givens = {
            site for site in coarsest.rounded_at if not self._work(Calculator(FIGURES_KEPT - 1), {site})
        }
        return sites - givens

    def _work(self, calculator: Calculator, sites: set[int]) -> Working | None:
        working = self.reruns.rerun(calculator, sites, chained=True)
        return working if working and working.givens == self.original.givens else None


def _luck(pair: int, side: int) -> Callable[[], int]:
    """The first pair always errs one way, and each other pair in opposite ways at random."""
    random = Random(pair)
    return lambda: side * (random.choice((1, -1)) if pair else 1)
