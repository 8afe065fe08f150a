"""Names the likely slip behind a wrong answer.

Each slip is a guess at what the student computed instead of the key, and is named only if the answer
matches that guess. The most telling guesses come first.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.arithmetic.sizes import SCALAR
from grading.errors import Unreadable
from grading.feedback.of_collections import slips_of_list, slips_of_matrix
from grading.feedback.of_data import slips_of_data
from grading.feedback.of_formulas import slips_of_formula
from grading.feedback.of_numbers import slips_of_number
from grading.feedback.slips import Slip
from grading.feedback.wrong_answer import WrongAnswer
from grading.parts import Kind


def diagnose(case: WrongAnswer) -> Slip | None:
    if case.rules.scope.sizes or case.rules.scope.laws:
        own_budget = replace(case, budget=Budget(Budget.WHOLE // 4))
        if found := _first(slips_of_data(own_budget)):
            return found
    if case.rules.kind in (Kind.SET, Kind.INTERVAL):
        slips = slips_of_list(case)
    elif case.answer.shaped.shape == case.key.shaped.shape == SCALAR:
        slips = slips_of_formula(case) if case.rules.domains else slips_of_number(case)
    else:
        slips = slips_of_matrix(case)
    return _first(slips)


def _first(slips: Iterator[Slip]) -> Slip | None:
    with working_at(Precision.QUICK), suppress(Exhausted, Unreadable, ArithmeticError):
        return next(slips, None)
    return None
