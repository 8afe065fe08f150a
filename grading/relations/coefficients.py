"""Compares two linear or quadratic statements by their coefficients, which a tolerance lets be rounded."""

from contextlib import suppress
from itertools import combinations_with_replacement

from flint import arb, fmpq

from grading.arithmetic.effort import QUICK, Budget, Exhausted, working_at
from grading.arithmetic.matrices import column, entries
from grading.arithmetic.programs import Program
from grading.arithmetic.reals import ZERO, Real, product, total
from grading.equivalence.matches import values_match
from grading.equivalence.samples import ordinary_points
from grading.forms import Rules
from grading.parts import Kind
from grading.relations.statements import HOLDS_FOR, Statement


def coefficients(statement: Statement, rules: Rules, budget: Budget) -> list[Real] | None:
    """Of left - right. None unless it is one claim, of degree two at most in variables that are numbers."""
    if len(statement.claims) > 1 or rules.shapes or rules.scope.laws:
        return None
    with working_at(QUICK), suppress(ArithmeticError, Exhausted):
        return _of_quadratic(statement.claims[0].gap.program, rules, budget)
    return None


def _of_quadratic(gap: Program, rules: Rules, budget: Budget) -> list[Real] | None:
    names = [name for name, _ in rules.domains]

    def height(*raised: str) -> Real:
        return entries(gap({name: fmpq(raised.count(name)) for name in names}, QUICK, budget))[0]

    terms: dict[tuple[str, ...], Real] = {(): height()}
    for x, y in combinations_with_replacement(names, 2):
        bend = height(x, y) - height(x) - height(y) + height()
        terms[x, y] = bend / 2 if x == y else bend
    for x in names:
        terms[x,] = height(x) - height() - terms[x, x]
    for point in ordinary_points(rules.domains):
        parts = (product(value, *(entries(point[x])[0] for x in term)) for term, value in terms.items())
        if not arb(total(*parts) - entries(gap(point, QUICK, budget))[0]).contains(0):
            return None
    return [ZERO if arb(value).contains(0) else value for value in terms.values()]


def nearly_alike(answer: Statement, key: Statement, tolerance: fmpq, rules: Rules, budget: Budget) -> bool:
    """Whether the answer is a multiple of the key, with each coefficient within the tolerance."""
    given, wanted = coefficients(answer, rules, budget), coefficients(key, rules, budget)
    if not given or not wanted:
        return False
    with working_at(QUICK), suppress(ArithmeticError):
        if values_match(column(*given), column(*wanted), Kind.DIRECTION, tolerance):
            side = 1 if total(*(x * y for x, y in zip(given, wanted, strict=True))) > ZERO else -1
            return {side * each for each in HOLDS_FOR[answer.claims[0].sign]} == HOLDS_FOR[key.claims[0].sign]
    return False
