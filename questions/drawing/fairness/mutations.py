"""The ways in which one step can go wrong, and how to say so without naming any of the author's variables."""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass, replace
from itertools import combinations
from numbers import Number
from typing import Any

import numpy as np
import sympy

from questions.drawing.fairness.program import Site
from questions.drawing.fairness.reruns import MOST_TURNS, Reruns, Working
from questions.drawing.fairness.steps import Step, as_float

ADDITIONS = (operator.add, operator.iadd)
SUBTRACTIONS = (operator.sub, operator.isub)
PRODUCTS = (operator.mul, operator.imul)
QUOTIENTS = (operator.truediv, operator.itruediv, sympy.Rational)
POWERS = (operator.pow, operator.ipow, pow, sympy.Pow, np.power, math.pow)
ROOTS = (sympy.sqrt, np.sqrt, math.sqrt)
SUMS = (sum, np.sum)
MOST_POWERS_TO_PAIR = 6
MOST_INNER_STEPS = 11  # of a recipe, beyond which it is got wrong only as a whole

Place = tuple[int, int]  # a step's site, and its number within the site's recipe


@dataclass(frozen=True)
class StepChange:
    name: str
    compute: Callable[..., Any]  # takes the step's arguments
    vaguely: str
    plainly: str = ""  # with the step's arguments as {0} and {1}


@dataclass(frozen=True)
class Mutation:
    places: frozenset[Place]
    change: StepChange
    turn: int | None = None  # None if it goes wrong every time that it runs

    @property
    def id(self) -> str:
        """The same in every variant of the template."""
        return f"{self.change.name} at {sorted(self.places)}, turn {self.turn}"

    @property
    def sites(self) -> set[int]:
        return {site for site, _ in self.places}

    def applies_to(self, step: Step) -> bool:
        return (step.site, step.inner) in self.places and self.turn in (None, step.turn)

    def __call__(self, step: Step) -> Any:
        return self.change.compute(*step.args) if self.applies_to(step) else step.result


NO_FIRST_TERM = StepChange("no first term", lambda a, b: b, "left out a term", "left out the term {0}")
NO_MINUEND = StepChange("no first term", lambda a, b: -b, "left out a term", "left out the term {0}")
NO_SECOND_TERM = StepChange("no second term", lambda a, b: a, "left out a term", "left out the term {1}")
NO_SUBTRAHEND = StepChange(
    "no second term", lambda a, b: a, "left out a term", "did not subtract {1} from {0}"
)
SUBTRACTED = StepChange("sign", operator.sub, "got a sign wrong", "subtracted {1} where it should be added")
ADDED = StepChange("sign", operator.add, "got a sign wrong", "added {1} where it should be subtracted")
REVERSED = StepChange(
    "reversed", lambda a, b: b - a, "got a sign wrong", "took {0} from {1}, not {1} from {0}"
)
FIRST_SUBTRACTED = StepChange(
    "first sign", lambda a, b: b - a, "got a sign wrong", "got the sign of {0} wrong"
)
BOTH_SUBTRACTED = replace(FIRST_SUBTRACTED, compute=lambda a, b: -a - b)
NO_MINUS = StepChange("sign", lambda a: a, "left out a minus sign")
NO_FIRST_FACTOR = StepChange(
    "no first factor", lambda a, b: b, "left out a factor", "left out a factor of {0}"
)
NO_SECOND_FACTOR = StepChange(
    "no second factor", lambda a, b: a, "left out a factor", "left out a factor of {1}"
)
NO_DIVISOR = StepChange("no divisor", lambda a, b: a, "left out a division", "did not divide by {1}")
NO_DIVIDEND = StepChange("no dividend", lambda a, b: 1 / b, "left out a factor", "left out a factor of {0}")
ONE_FEWER = StepChange(
    "one fewer", lambda a, b: a / (b - 1), "divided by one too few", "divided by one less than {1}"
)
NO_SQUARE = StepChange("no square", lambda a, *_: a, "left out a square", "did not square {0}")
NO_POWER = StepChange("no power", lambda a, b: a, "left out a power", "did not raise {0} to the power {1}")
NO_ROOT = StepChange(
    "no root", lambda a, *_: a, "left out a square root", "did not take the square root of {0}"
)
NO_FIRST_OF_SUM = StepChange("no first term", lambda terms: sum(terms[1:]), "left out one term of a sum")
NO_LAST_OF_SUM = StepChange("no last term", lambda terms: sum(terms[:-1]), "left out one term of a sum")
ONCE_IN_A_LOOP = (NO_SECOND_TERM, NO_SQUARE, NO_ROOT)


def mutations_of(all_steps: Sequence[Step], sites: Sequence[Site]) -> Iterator[Mutation]:
    alike: dict[tuple[int, StepChange], list[Place]] = defaultdict(list)
    for place, steps in _steps_by_place(all_steps, sites).items():
        site = sites[steps[0].site]
        for change in _changes(steps[0], site):
            yield Mutation(frozenset([place]), change)
            if change in ONCE_IN_A_LOOP and 1 < len(steps) <= MOST_TURNS:
                yield from (Mutation(frozenset([place]), change, step.turn) for step in steps)
            if change in (NO_SQUARE, NO_ROOT):
                alike[site.statement, change].append(place)

    # Whoever forgets to square one deviation forgets the others in the same formula too.
    for (_, change), together in alike.items():
        pairs = list(combinations(together, 2)) if 2 < len(together) <= MOST_POWERS_TO_PAIR else []
        for group in [*pairs, together]:
            if len(group) > 1:
                yield Mutation(frozenset(group), change)


def _steps_by_place(all_steps: Sequence[Step], sites: Sequence[Site]) -> dict[Place, list[Step]]:
    """Those that are worth getting wrong."""
    places: dict[Place, list[Step]] = defaultdict(list)
    for step in all_steps:
        is_maths = isinstance(step.result, Number | sympy.Expr | sympy.MatrixBase | np.ndarray)
        if is_maths and sites[step.site].leads_to_a_key:
            places[step.site, step.inner].append(step)
    too_long = {site for site, inner in places if inner > MOST_INNER_STEPS}
    return {
        (site, inner): steps for (site, inner), steps in places.items() if not inner or site not in too_long
    }


def _changes(step: Step, site: Site) -> list[StepChange]:
    function, args = step.function, step.args
    if len(args) == 1:
        return _changes_of_one(function, args[0])
    if len(args) != 2:
        return []
    if function in ADDITIONS:
        return [NO_FIRST_TERM, NO_SECOND_TERM, SUBTRACTED, FIRST_SUBTRACTED]
    if function in SUBTRACTIONS:
        return [NO_MINUEND, NO_SUBTRAHEND, ADDED, REVERSED, BOTH_SUBTRACTED]
    if function in PRODUCTS:
        return [NO_FIRST_FACTOR, NO_SECOND_FACTOR]
    if function in QUOTIENTS:
        is_named = site.divides_by_a_name or step.inner > 0
        is_count = is_named and isinstance(args[1], int | sympy.Integer) and args[1] > 2
        return [NO_DIVISOR, NO_DIVIDEND, ONE_FEWER] if is_count else [NO_DIVISOR, NO_DIVIDEND]
    if function in POWERS and isinstance(args[1], Number | sympy.Expr):
        return [{2: NO_SQUARE, 0.5: NO_ROOT, sympy.S.Half: NO_ROOT}.get(args[1], NO_POWER)]
    return []


def _changes_of_one(function: Callable[..., Any], argument: Any) -> list[StepChange]:
    if function is operator.neg:
        return [NO_MINUS]
    if function is np.square:
        return [NO_SQUARE]
    if function in ROOTS:
        return [NO_ROOT]
    if function in SUMS and isinstance(argument, Sized) and len(argument) > MOST_INNER_STEPS:
        return [NO_FIRST_OF_SUM, NO_LAST_OF_SUM]
    return []


def explanation(mutation: Mutation, reruns: Reruns, original: Working) -> str:
    """With the step's own numbers, if it is done only once."""
    step, *others = filter(mutation.applies_to, reruns.steps)
    if reruns.program.sites[step.site].is_bookkeeping:
        return "It looks as if you miscounted."
    if others:
        return f"It looks as if you {mutation.change.vaguely}."
    plainly = mutation.change.plainly.format(*(_numeral(original.resolve(arg)) for arg in step.args))
    return f"It looks as if you {plainly if plainly and '?' not in plainly else mutation.change.vaguely}."


def _numeral(value: Any) -> str:
    number = as_float(value)
    if not math.isfinite(number):
        return "?"
    return f"{number:.{9 if number.is_integer() else 4}g}".replace("-", "−")
