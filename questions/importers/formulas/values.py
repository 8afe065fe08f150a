"""Works a formula out: in floats, as its home did, or exactly where it can, as a question file does."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from questions.importers.formulas.operations import LONGEST_FRACTION, OPERATIONS, Value
from questions.importers.formulas.tree import Formula, Name

Row = Mapping[str, Value]


def value_of(formula: Formula, row: Row, *, exact: bool = True) -> Value:
    """NaN where it has none, as after a division by zero."""
    if isinstance(formula, Decimal):
        return Fraction(formula) if exact else float(formula)
    if isinstance(formula, Name):
        return row[formula.python]
    arguments = [value_of(argument, row, exact=exact) for argument in formula.arguments]
    needed = arguments[:1] if formula.operation == "if" else arguments
    try:
        if any(map(math.isnan, needed)):
            return math.nan
        value = OPERATIONS[formula.operation].work_out(*arguments)
        if not math.isfinite(value):
            return math.nan
    except (ArithmeticError, ValueError):
        return math.nan
    if exact and not isinstance(value, float) and value.denominator.bit_length() < LONGEST_FRACTION:
        return Fraction(value)
    return float(value)


def agree(one: Value, other: Value) -> bool:
    """But for the noise of floats."""
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=0 if one and other else 1e-12)
