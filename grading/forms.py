"""Turns the Form of a maths answer into the Rules by which it is read and compared."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from flint import fmpq

from grading.arithmetic.expectations import OPERATORS
from grading.arithmetic.functions import SPELLINGS
from grading.arithmetic.reals import ZERO
from grading.arithmetic.scope import Scope
from grading.arithmetic.sizes import Shape
from grading.declarations import Domains, declarations_of
from grading.errors import BadKey, quote
from grading.notation.vocabulary import AllowedNames, vocabulary_of
from grading.parts import Form, Kind

DEFAULT_TOLERANCE = fmpq(1, 200)
NUMBERS = (Kind.NUMBER, Kind.INTEGER)
GRIDS = (Kind.MATRIX, Kind.DIRECTION)
NUMERIC = (*NUMBERS, *GRIDS, Kind.SET, Kind.INTERVAL)

_BANNABLE = SPELLINGS | {
    "!": "factorial",
    "C": "binomial",
    "pi": "pi",
    "e": "e",
    "I": "I",
    "^": "^",
    "/": "/",
    "σ": "sigmoid",
    "Σ": "sum",
    ".*": "⊙",
}


@dataclass(frozen=True)
class Rules:
    kind: Kind
    domains: Domains
    scope: Scope
    vocabulary: AllowedNames
    tolerance: fmpq = field(hash=False)
    banned: dict[str, str] = field(hash=False)  # variable or operation: what the author called it

    @property
    def shapes(self) -> Mapping[str, Shape]:
        """Of the variables that are not numbers."""
        return self.scope.shapes


def rules_of(form: Form, extra_names: tuple[str, ...] = ()) -> Rules:
    kind = kind_of(form)
    declared = declarations_of(tuple(form.variables.items()), tuple(form.independent))
    scope = declared.scope
    vocabulary = vocabulary_of((*form.variables, *extra_names), bool(scope.shapes) or kind in GRIDS, scope)
    banned = {_banned(name, form, scope): name for name in form.without}
    return Rules(kind, declared.domains, scope, vocabulary, _tolerance(form, kind), banned)


def is_stricter(form: Form, than: Form) -> bool:
    """Whether it asks for more precision."""
    return bool(rules_of(form).tolerance < rules_of(than).tolerance)


def has_default_tolerance(form: Form) -> bool:
    """Whether it asks for numbers, and its author has not said how precise they must be."""
    if form.kind not in NUMERIC or form.variables:
        return False
    return form.tolerance is None and not form.exact


def kind_of(form: Form) -> Kind:
    try:
        return Kind(form.kind)
    except ValueError:
        raise BadKey(f"{quote(str(form.kind))} is not a kind of answer. Use {', '.join(Kind)}.") from None


def _banned(name: str, form: Form, scope: Scope) -> str:
    """The grader's name for what is forbidden. An unknown one is kept: it may be a symbol of the prompt."""
    if name in form.variables:
        return name
    if scope.laws and name.capitalize() in OPERATORS and name != "e":
        return name.capitalize()
    return _BANNABLE.get(name) or _BANNABLE.get(name.lower(), name)


def _tolerance(form: Form, kind: Kind) -> fmpq:
    stated = DEFAULT_TOLERANCE if form.tolerance is None else _proportion(form.tolerance)
    if form.exact or form.variables or kind is Kind.EXPRESSION:
        return ZERO
    return ZERO if kind is Kind.INTEGER and form.tolerance is None else stated


def _proportion(text: str) -> fmpq:
    digits = text.strip().removesuffix("%")
    try:
        # Fraction would gladly work out 1e999999999.
        value = Fraction(digits) if len(digits.lower().partition("e")[2]) <= 3 else Fraction(-1)
    except (ValueError, ZeroDivisionError):
        value = Fraction(-1)
    value /= 100 if "%" in text else 1
    if not 0 <= value < 1:
        raise BadKey(f"The tolerance {quote(text)} must be from 0 to below 1, such as 0.01 or 1%.")
    return fmpq(value.numerator, value.denominator)
