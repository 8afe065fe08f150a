"""The values of a calculated question: rows that belong together, and steps that are worked out from them."""

import keyword
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import isnan, lcm

from questions.importers.formulas.operations import OPERATIONS, Value
from questions.importers.formulas.python import as_python
from questions.importers.formulas.tree import Formula, Name, call, names_in
from questions.importers.formulas.values import Table, agree
from questions.spans import PLACEHOLDER

MAX_ROWS = 200  # the most that Canvas makes, and twice Moodle's
FIGURES_SHOWN = Decimal(12)  # PHP shows 14, but a placeholder would take those of 12/7 for that fraction
MOST_PLACES = 30
# What the writer's own code may use.
FUNCTIONS = {name for each in OPERATIONS.values() for name in re.findall(r"^\w+", each.python)}
WRITERS_NAMES = "Rational all_that_apply answer choice fact mistake number rng row verify"
RESERVED = {*keyword.kwlist, *FUNCTIONS, *WRITERS_NAMES.split()}


class Dataset:
    """Empty, for a question that is not calculated, it has one row with nothing in it."""

    def __init__(self, rows: Sequence[Mapping[str, Decimal]] = ({},)) -> None:
        self._taken = set(RESERVED)
        self.variables = {foreign: self._new_name(foreign) for foreign in rows[0]}
        distinct = dict.fromkeys(tuple(row[foreign] for foreign in self.variables) for row in rows)
        columns = [name.python for name in self.variables.values()]
        self.rows = [dict(zip(columns, values, strict=True)) for values in distinct][:MAX_ROWS]
        self.steps: dict[str, Formula] = {}
        self.shown: list[Formula] = []  # by its placeholders
        self._rounded: dict[str, Formula] = {}  # what each placeholder shows
        self._start_tables()

    def add_step(self, foreign: str, formula: Formula) -> Name:
        """It gets a name of its own, so a step that changes a variable leaves the prompt as it was."""
        name = self._new_name(foreign)
        self.steps[name.python] = formula
        return name

    def placeholder(self, formula: Formula, places: int | None = None) -> str:
        """One that shows the value as a decimal, with as many places as it had at home."""
        rounded = formula if places is None else call("round", formula, Decimal(places))
        if places is None and isinstance(formula, Name):
            places = _places_of([row[formula.python] for row in self.rows])
        elif places is None and not all(map(_is_decimal_or_undefined, self.values_of(formula))):
            formula = call("figures", formula, FIGURES_SHOWN)
        if places is None:
            places = _places_to_force(self.values_of(formula))
        self.shown.append(formula)
        style = "" if places is None else f":.{places}f"
        text = f"<<{as_python(formula)}{style}>>"
        self._rounded[text] = rounded
        return text

    def filled(self, text: str, row: int) -> str:
        """With the values of one row in place of its placeholders."""

        def value_for(found: re.Match[str]) -> str:
            if found[0] not in self._rounded:
                return found[0]
            value = Decimal(float(self.values_of(self._rounded[found[0]])[row]))
            is_a_base = text.startswith("^", found.end())  # as in (-3)^2
            return f"({value:f})" if is_a_base and value.is_signed() else f"{value:f}"

        return PLACEHOLDER.sub(value_for, text)

    def values_of(self, formula: Formula) -> list[Value]:
        """One for each row."""
        return self._exactly.column(formula)

    def are_as_at_home(self, formula: Formula) -> list[bool]:
        """Whether it has a value in each row, and the one that floats give: floor(0.29 * 100) was 28."""
        return list(map(agree, self._exactly.column(formula), self._in_floats.column(formula)))

    def keep(self, wanted: Iterable[bool]) -> int:
        """Drops the other rows, and says how many they were."""
        before = len(self.rows)
        self.rows = [row for row, is_wanted in zip(self.rows, wanted, strict=True) if is_wanted]
        if len(self.rows) < before:
            self._start_tables()
        return before - len(self.rows)

    def needed_for(self, formulas: Iterable[Formula]) -> set[str]:
        """The columns and the steps."""
        needed = {name for formula in formulas for name in names_in(formula)}
        for name, formula in reversed(self.steps.items()):
            if name in needed:
                needed |= names_in(formula)
        return needed

    def _start_tables(self) -> None:
        self._exactly = Table(self.rows, self.steps, exact=True)
        self._in_floats = Table(self.rows, self.steps, exact=False)

    def _new_name(self, foreign: str) -> Name:
        letters = unicodedata.normalize("NFKD", foreign).encode("ascii", "ignore").decode()
        stem = "_".join(re.findall("[A-Za-z0-9]+", letters))[:30]
        if not stem[:1].isalpha():
            stem = f"x{stem}"
        name, count = f"{stem}_" if stem in RESERVED else stem, 1
        while name in self._taken:
            count += 1
            name = f"{stem}_{count}"
        self._taken.add(name)
        return Name(name)


def _is_decimal_or_undefined(value: Value) -> bool:
    """A placeholder would show 12/7 as a fraction, which may give an answer away."""
    if isinstance(value, float):
        return isnan(value)
    return not 10**MOST_PLACES % value.denominator


def _places_to_force(values: Sequence[Value]) -> int | None:
    """A placeholder would also show 0.015625 as 1/64, and likewise each smaller power of two."""
    denominators = [value.denominator for value in values if isinstance(value, Fraction)]
    if not any(each > 32 and each.bit_count() == 1 for each in denominators):
        return None
    enough = (places for places in range(MOST_PLACES) if not 10**places % lcm(*denominators))
    return next(enough, MOST_PLACES)


def _places_of(column: Sequence[Decimal]) -> int | None:
    """None, unless all have as many and some would lose a closing zero."""
    exponents = {int(value.as_tuple().exponent) for value in column}
    places = -min(exponents)
    ends_in_zero = any(value.as_tuple().digits[-1] == 0 for value in column)
    return places if len(exponents) == 1 and places > 0 and ends_in_zero else None
