"""Runs a variant's block again, with some of its steps done another way."""

import copy
import math
import operator
import signal
import time
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from numbers import Real
from typing import Any, NamedTuple, NoReturn

import numpy as np
import sympy

from grading import Kind
from questions.drawing.fairness.program import OPERATOR, STEP, program_of
from questions.drawing.fairness.prompts import Given, Prompts, Sketch
from questions.drawing.values import from_json
from questions.drawing.variant import Run
from questions.drawing.vocabulary import Vocabulary
from questions.families.declaration import Declaration
from questions.format.template import Template

# Processor time. A run is cut short because a step gone wrong can make a loop endless.
SECONDS_FOR_ALL = 3.0
SECONDS_FOR_ONE = 0.5


class Step(NamedTuple):
    site: int
    function: Callable[..., Any]
    args: tuple[Any, ...]
    result: Any


# Takes a step as the author does it, and returns what a student gets there.
Hand = Callable[[Step], Any]


def as_the_author(step: Step) -> Any:
    return step.result


@dataclass(frozen=True)
class Working:
    """One run of the block."""

    formulas: dict[str, Any]  # each typed part's answer, which may hold the symbols of earlier parts
    numbers: dict[str, tuple[float, ...]]  # and its finite entries, in the order of `Misstep.values`
    resolve: Callable[[Any], Any]
    givens: list[Given]
    roundings: list[tuple[Any, Any]]  # each value that the author rounded, and what came of it

    def answer(self, part: str) -> Any:
        return self.resolve(self.formulas[part])


class Reruns:
    def __init__(self, template: Template, run: Run) -> None:
        self.template, self.run = template, run
        self.program = program_of(template.code)
        self.parameters = {name: from_json(value) for name, value in run.content.parameters.items()}
        self.steps: list[Step] = []  # those of the original
        self.ran_out_of_time = False
        self._deadline = time.process_time() + SECONDS_FOR_ALL
        self._seconds_for_one = SECONDS_FOR_ALL
        self._results: dict[Any, Any] = {}

    @cached_property
    def original(self) -> Working | None:
        """The author's own working. None if the block does not come to the same keys twice."""

        def noted(step: Step) -> Any:
            self.steps.append(step)
            return step.result

        started = time.process_time()
        working = self.rerun(noted)
        self._seconds_for_one = SECONDS_FOR_ONE + 2 * (time.process_time() - started)
        declared = self.run.declared
        if working and all(answer == declared[name].answer for name, answer in working.formulas.items()):
            return working
        return None

    def rerun(
        self,
        hand: Hand,
        sites: Collection[int] | None = None,
        *,
        chained: bool = False,
        parameters: Mapping[str, Any] | None = None,
    ) -> Working | None:
        """The working when `hand` does the steps at these sites, or at all. None if the block then fails.

        Later parts go on from the true keys of earlier ones or, if `chained`, from this run's answers.
        """
        seconds = min(self._seconds_for_one, self._deadline - time.process_time())
        try:
            with _time_limit(seconds), warnings.catch_warnings(action="ignore"):
                return self._work(hand, sites, chained, parameters or {})
        except _TimeIsUp:
            self.ran_out_of_time |= seconds < self._seconds_for_one or seconds > SECONDS_FOR_ALL - 0.1
        except (Exception, SystemExit):
            pass
        return None

    def _work(
        self, hand: Hand, sites: Collection[int] | None, chained: bool, parameters: Mapping[str, Any]
    ) -> Working:
        vocabulary = _Understudy(self.run, chained)

        def step(site: int, function: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
            if function is sum:  # a generator can be read only once
                args = (list(args[0]), *args[1:])
            result = self._call(function, args, options)
            if chained and vocabulary.is_worked_from_parts(result):
                result = vocabulary.value(result)
            return hand(Step(site, function, args, result)) if sites is None or site in sites else result

        names = vocabulary.names() | {"plot": Sketch, STEP: step, OPERATOR: operator}
        names |= {name: from_json(value) for name, value in self.run.content.parameters.items()}
        names |= copy.deepcopy(parameters)  # the block may change a list in place
        exec(self.program.code, names)
        givens = Prompts(names, self.run.vocabulary.value).givens(self.template)
        formulas = {
            name: vocabulary.answers[declared]
            for name, declared in self.run.declared.items()
            if declared.answer is not None
        }
        keys = self.run.content.keys
        numbers = {
            name: _numbers(vocabulary.value(each), keys[name].form.kind) for name, each in formulas.items()
        }
        return Working(formulas, numbers, vocabulary.value, givens, vocabulary.rounder.history)

    def _call(self, function: Callable[..., Any], args: tuple[Any, ...], options: dict[str, Any]) -> Any:
        """Most steps are the same in every run, and sympy's can be slow, so their results are kept."""
        if not (getattr(function, "__module__", None) or "").startswith("sympy"):
            return function(*args, **options)
        call = (function, args, tuple(map(type, args)), *options.items())
        try:
            result = self._results.get(call)
        except TypeError:  # a list or a Matrix among the arguments
            return function(*args, **options)
        if result is None:
            result = function(*args, **options)
            if isinstance(result, sympy.Basic | list):
                self._results[call] = result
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


@lru_cache(maxsize=1024)
def _numbers(answer: Any, kind: Kind) -> tuple[float, ...]:
    if kind is Kind.EXPRESSION:
        return ()
    finite = filter(math.isfinite, map(as_float, answer if answer.is_Matrix else [answer]))
    return tuple(sorted(finite) if kind is Kind.SET else finite)


class _Understudy(Vocabulary):
    """Gives each part the symbol that it had in the first run, and notes its answer in this one."""

    def __init__(self, run: Run, chained: bool) -> None:
        super().__init__(np.random.default_rng([run.content.seed, 0]), rejecting=False)
        self.answers: dict[Declaration, Any] = {}
        self._chained = chained
        self._originals = iter(run.vocabulary.parts.items())

    def is_worked_from_parts(self, value: Any) -> bool:
        if not isinstance(value, sympy.Expr | sympy.MatrixBase) or isinstance(value, sympy.Dummy):
            return False
        return bool(value.free_symbols) and self.parts.keys() >= value.free_symbols

    def _declare(self, part: Declaration, handle: Any) -> Any:
        symbol, original = next(self._originals)
        self.answers[original] = part.answer
        part = replace(original, answer=part.answer) if self._chained else original
        return super()._declare(part, symbol if isinstance(symbol, sympy.Dummy) else part)


class _TimeIsUp(BaseException):
    """Not an `Exception`, which the author's code or sympy's might catch."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    def interrupt(*_: object) -> NoReturn:
        raise _TimeIsUp

    if seconds <= 0:
        interrupt()
    signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
