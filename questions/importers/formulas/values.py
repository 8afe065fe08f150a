"""Works a formula out: in floats, as its home did, or exactly where it can, as a question file does."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from questions.importers.formulas.operations import LONGEST_FRACTION, OPERATIONS, Value
from questions.importers.formulas.tree import Call, Formula, Name


class Table:
    """A column for each formula that has been asked for, so that none is worked out twice."""

    def __init__(self, rows: list[dict[str, Decimal]], steps: Mapping[str, Formula], *, exact: bool) -> None:
        self._rows, self._steps, self._exact = rows, steps, exact
        self._columns: dict[Formula, list[Value]] = {}

    def column(self, formula: Formula) -> list[Value]:
        """NaN where it has no value, as after a division by zero."""
        if formula not in self._columns:
            self._columns[formula] = self._new_column(formula)
        return self._columns[formula]

    def _new_column(self, formula: Formula) -> list[Value]:
        number = Fraction if self._exact else float
        match formula:
            case Decimal():
                return [number(formula)] * len(self._rows)
            case Name(name) if name in self._steps:
                return self.column(self._steps[name])
            case Name(name):
                return [number(row[name]) for row in self._rows]
            case Call(operation, arguments):
                rows = zip(*map(self.column, arguments), strict=True) if arguments else [()] * len(self._rows)
                return [self._result(operation, row) for row in rows]

    def _result(self, operation: str, arguments: tuple[Value, ...]) -> Value:
        for each in arguments[:1] if operation == "if" else arguments:
            if isinstance(each, float) and math.isnan(each):
                return math.nan
        try:
            value = OPERATIONS[operation].work_out(*arguments)
            nearest = float(value)
        except (ArithmeticError, ValueError):
            return math.nan
        if self._exact and not isinstance(value, float) and value.denominator.bit_length() < LONGEST_FRACTION:
            return Fraction(value) if isinstance(value, int) else value
        return nearest if math.isfinite(nearest) else math.nan


def agree(one: Value, other: Value) -> bool:
    """But for the noise of floats."""
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=0 if one and other else 1e-12)
