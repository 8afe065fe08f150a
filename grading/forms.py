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

_KINDS_WITH_OPTION = {
    "absolute_tolerance": (Kind.NUMBER, Kind.MATRIX),
    "may_be_infinite": (Kind.NUMBER,),
    "up_to_constant": (Kind.EXPRESSION,),
    "positive_multiples": (Kind.DIRECTION,),
    "brackets_count": (Kind.INTERVAL,),
    "names": (Kind.EXAMPLE,),
}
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
    margin: fmpq = field(hash=False)  # the absolute tolerance
    form: Form = field(hash=False)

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
    _check_options(form, kind, scope)
    tolerance = _tolerance(form, kind)
    return Rules(kind, declared.domains, scope, vocabulary, tolerance, banned, _margin(form), form)


def is_stricter(form: Form, than: Form) -> bool:
    """Whether its hint asks for more: in precision, or in what counts."""
    ours, theirs = rules_of(form), rules_of(than)
    if ours.tolerance < theirs.tolerance or ours.margin < theirs.margin:
        return True
    if form.positive_multiples > than.positive_multiples or form.brackets_count > than.brackets_count:
        return True
    return bool(than.up_to_constant) and not set() < set(form.up_to_constant) <= set(than.up_to_constant)


def has_default_tolerance(form: Form) -> bool:
    """Whether it asks for numbers, and its author has not said how precise they must be."""
    if form.kind not in NUMERIC or form.variables:
        return False
    return form.tolerance is None and form.absolute_tolerance is None and not form.exact


def ignores_tolerance(form: Form) -> bool:
    """Whether it states a tolerance, and is marked without it."""
    return form.tolerance is not None and _proportion(form.tolerance) != rules_of(form).tolerance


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


def _check_options(form: Form, kind: Kind, scope: Scope) -> None:
    for option, kinds in _KINDS_WITH_OPTION.items():
        if not getattr(form, option):
            continue
        if kind not in kinds:
            raise BadKey(f"{option} is only for the kind {' or '.join(kinds)}.")
        if form.variables and kind in NUMERIC:
            raise BadKey(f"{option} is not for a part with variables.")
    for name in form.up_to_constant:
        if name not in form.variables or name in (*scope.sizes, *scope.indices, *scope.rows):
            raise BadKey(f"up_to_constant names {quote(name)}, which is no number, vector or matrix here.")
    if form.exact and form.absolute_tolerance:
        raise BadKey("A part cannot be exact and have an absolute tolerance too.")


def _tolerance(form: Form, kind: Kind) -> fmpq:
    stated = None if form.tolerance is None else _proportion(form.tolerance)
    if form.exact or kind is Kind.EXPRESSION or (form.variables and kind is not Kind.RELATION):
        return ZERO
    if stated is not None:
        return stated
    return DEFAULT_TOLERANCE if kind is not Kind.INTEGER and has_default_tolerance(form) else ZERO


def _proportion(text: str) -> fmpq:
    value = _fraction(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    if not 0 <= value < 1:
        raise BadKey(f"The tolerance {quote(text)} must be from 0 to below 1, such as 0.01 or 1%.")
    return value


def _margin(form: Form) -> fmpq:
    if form.absolute_tolerance is None:
        return ZERO
    margin = _fraction(form.absolute_tolerance)
    if margin <= 0:
        raise BadKey(f"The absolute tolerance {quote(form.absolute_tolerance)} must be a positive number.")
    return margin


def _fraction(digits: str) -> fmpq:
    """Negative if it is no number."""
    try:
        # Fraction would gladly work out 1e999999999.
        value = Fraction(digits) if len(digits.lower().partition("e")[2]) <= 3 else Fraction(-1)
    except (ValueError, ZeroDivisionError):
        value = Fraction(-1)
    return fmpq(value.numerator, value.denominator)
