"""Reads what an author wrote, and makes sure that some answer could match it."""

from contextlib import suppress
from itertools import chain

from flint import arb

from grading.answers import ParsedAnswer, author_answer, value_of
from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.reals import ZERO
from grading.equivalence.samples import scattered_points
from grading.equivalence.search import usual_points
from grading.errors import BadKey, blaming_author, quote
from grading.forms import Rules
from grading.parts import Kind


def read_key(reference: str, rules: Rules) -> ParsedAnswer:
    subject = f"The key {quote(reference)}"
    with blaming_author(subject):
        key = author_answer(reference, rules)
        if rules.domains:
            if not _is_defined_somewhere(key, rules):
                raise BadKey(f"{subject} has no value at any point tried. Check the variables' domains.")
            return key
        values = entries(value_of(key.program, {}))
    with working_at(Precision.QUICK):
        if rules.kind is Kind.INTEGER and not arb(values[0]).contains_integer():
            raise BadKey(f"{subject} is not a whole number.")
        if rules.kind is Kind.DIRECTION and all(value == ZERO for value in values):
            raise BadKey(f"{subject} is zero, which has no direction.")
        if rules.kind is Kind.INTERVAL and values[0] > values[1]:
            raise BadKey(f"{subject} has its larger end first.")
    return key


def _is_defined_somewhere(key: ParsedAnswer, rules: Rules) -> bool:
    budget = Budget(Budget.WHOLE // 4)
    with working_at(Precision.QUICK), suppress(Exhausted):
        for point in chain(usual_points(rules, budget, key), scattered_points(rules.domains)):
            with suppress(ArithmeticError):
                key.program(point, Precision.QUICK, budget)
                return True
            with working_at(Precision.CAREFUL), suppress(ArithmeticError):
                key.program(point, Precision.CAREFUL, budget)
                return True
    return False
