"""Runs a variant's block again, with some of its steps done another way."""

import copy
import math
import operator
import time
import warnings
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
import sympy

from grading import Kind
from grading.forms import NUMERIC
from questions.drawing.fairness.program import OPERATOR, STEP, program_of
from questions.drawing.fairness.prompts import Given, Prompts, Sketch
from questions.drawing.fairness.steps import Hand, Step, Stepper, TooLong, as_float
from questions.drawing.fairness.time_limit import OutOfTime, within
from questions.drawing.values import from_json
from questions.drawing.variant import Run
from questions.drawing.vocabulary import Vocabulary
from questions.families.declaration import Declaration
from questions.format.template import Template

# Work is counted in steps, so that a seed gives the same keys on any machine. The clock is a last resort.
STEPS_FOR_ALL = 250_000
SECONDS_FOR_ALL = 3.0
SECONDS_FOR_ONE = 0.5
MOST_TURNS = 6  # of one site that are looked at one by one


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
        self.steps: list[Step] = []  # the original's, for each site up to a turn beyond MOST_TURNS
        self._deadline = time.process_time() + SECONDS_FOR_ALL
        self._steps_left = STEPS_FOR_ALL
        self._steps_for_one, self._seconds_for_one = STEPS_FOR_ALL // 10, SECONDS_FOR_ALL
        self._was_interrupted = False
        self._known: dict[Any, Any] = {}
        self._maths, self._keys = run.maths, run.content.maths_keys

    @property
    def is_spent(self) -> bool:
        return self._steps_left <= 0 or time.process_time() > self._deadline

    @property
    def is_complete(self) -> bool:
        """Whether the runs so far were all made, and none was ended by the clock."""
        return not (self.is_spent or self._was_interrupted)

    @cached_property
    def original(self) -> Working | None:
        """The author's own working. None if the block does not come to the same keys twice."""

        def noted(step: Step) -> Any:
            if step.turn <= MOST_TURNS:
                self.steps.append(step)
            return step.result

        started = time.process_time()
        working = self.rerun(noted)
        # A step gone wrong can make a loop endless, so no run may be much longer than this one.
        self._steps_for_one = 200 + 4 * (STEPS_FOR_ALL - self._steps_left)
        self._seconds_for_one = SECONDS_FOR_ONE + 4 * (time.process_time() - started)
        declared = self._maths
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
        if self.is_spent:
            return None
        vocabulary = _RerunVocabulary(self.run, chained)
        stepper = Stepper(hand, sites, vocabulary.worked_out, self._known, self._steps_for_one)
        work = partial(self._work, vocabulary, stepper, parameters or {})
        try:
            with warnings.catch_warnings(action="ignore"):
                return within(self._seconds_for_one, work)
        except OutOfTime:
            self._was_interrupted = True
            self._known.clear()  # which may hold what came of a swallowed interrupt
            return None
        except (Exception, SystemExit, TooLong):
            return None
        finally:
            self._steps_left -= self._steps_for_one - stepper.steps_left

    def _work(
        self, vocabulary: "_RerunVocabulary", stepper: Stepper, parameters: Mapping[str, Any]
    ) -> Working:
        names = vocabulary.names()
        names |= {"plot": Sketch, STEP: stepper, OPERATOR: operator}
        names |= {name: from_json(value) for name, value in self.run.content.parameters.items()}
        names |= copy.deepcopy(parameters)  # the block may change a list in place
        exec(self.program.code, names)
        history = vocabulary.rounder.history
        parts = [vocabulary.redeclared[declared] for declared in self.run.declared.values()]
        givens = Prompts(names, self.run.vocabulary.value, history).givens(self.template, parts)
        formulas, numbers = {}, {}
        for name, declared in self._maths.items():
            formulas[name] = vocabulary.redeclared[declared].answer
            numbers[name] = _numbers(vocabulary.value(formulas[name]), self._keys[name].form.kind)
        return Working(formulas, numbers, vocabulary.value, givens, history)


@lru_cache(maxsize=1024)
def _numbers(answer: Any, kind: Kind) -> tuple[float, ...]:
    if kind not in NUMERIC:
        return ()
    finite = filter(math.isfinite, map(as_float, answer if answer.is_Matrix else [answer]))
    return tuple(sorted(finite) if kind is Kind.SET else finite)


class _RerunVocabulary(Vocabulary):
    """Gives each part the symbol that it had in the first run, and notes its answer in this one."""

    def __init__(self, run: Run, chained: bool) -> None:
        super().__init__(np.random.default_rng([run.content.seed, 0]), rejecting=False)
        self.redeclared: dict[Declaration, Declaration] = {}
        self._chained = chained
        self._originals = iter(run.vocabulary.parts.items())

    def worked_out(self, value: Any) -> Any:
        """In a chained run, a result that has no symbols but earlier parts is a number."""
        if not self._chained or not isinstance(value, sympy.Expr | sympy.MatrixBase):
            return value
        is_a_part = isinstance(value, sympy.Basic) and value in self.parts
        return self.value(value) if not is_a_part and self.stand_ins.are_all_of(value) else value

    def add(self, part: Declaration, handle: Any) -> Any:
        symbol, original = next(self._originals)
        self.redeclared[original] = part
        part = replace(original, answer=part.answer) if self._chained else original
        return super().add(part, symbol if isinstance(symbol, sympy.Basic) else part)
