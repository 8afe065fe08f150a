"""What a student sees while typing maths. Nothing here is given the key."""

import math
from functools import lru_cache
from itertools import count

from flint import fmpq

from grading.answers import ParsedAnswer, value_of
from grading.arithmetic.matrices import entries
from grading.arithmetic.numerals import as_float, decimal, is_exactly
from grading.arithmetic.reals import whole
from grading.forms import NUMBERS, NUMERIC, Rules, has_default_tolerance, rules_of
from grading.hints import notation_for, usable_names
from grading.notation.latex import latex, listed
from grading.parts import FIGURES_KEPT, Form, Kind, Reading
from grading.tree import children, count_of, is_literal

_SYNTAX = {
    Kind.NUMBER: "A number or a calculation, such as 1/8.",
    Kind.INTEGER: "A whole number.",
    Kind.EXPRESSION: "A formula.",
    Kind.MATRIX: "A vector as [1, 2], or a matrix by rows as [[1, 2], [3, 4]].",
    Kind.DIRECTION: "A vector such as [1, 2]; any non-zero multiple will do.",
    Kind.SET: "All the values, in any order, such as 1, 5.",
    Kind.INTERVAL: "An interval, as [low, high] or as centre ± margin.",
}


def reading_of(answer: ParsedAnswer, rules: Rules) -> Reading:
    if rules.kind is Kind.SET:
        return Reading(rf"\left\{{{listed(children(answer.typed))}\right\}}")
    if answer.open_ends:
        opening, closing = "(" if answer.open_ends[0] else "[", ")" if answer.open_ends[1] else "]"
        return Reading(rf"\left{opening}{listed(children(answer.typed))}\right{closing}")
    if rules.kind not in NUMBERS or rules.domains or count_of(answer.typed, "infinity"):
        return Reading(latex(answer.typed))
    (value,) = entries(value_of(answer.program, {}))
    number = as_float(value)
    short = decimal(value, 6 if whole(value) is None else 15)
    return Reading(
        latex(answer.typed),
        None if is_literal(answer.typed) else short,
        number if math.isfinite(number) else None,
        is_rounded=not is_exactly(value, short),
    )


def hint(form: Form) -> str:
    """One line to show under the input."""
    rules = rules_of(form)
    kind = rules.kind
    names = ", ".join(usable_names(rules))
    sentences = [_syntax(form, kind)]
    if names and kind is Kind.EXPRESSION:
        sentences = [f"A formula in {names}.", notation_for(rules)]
    elif names:
        sentences.append(f"Use {names}.")
    if form.up_to_constant:
        sentences.append(
            f"You may drop added terms that do not depend on {' or '.join(form.up_to_constant)}."
        )
    sentences.append(precision_asked(form))
    if form.without:
        sentences.append(f"Do not use {', '.join(form.without)}.")
    return " ".join(filter(None, sentences))


def _syntax(form: Form, kind: Kind) -> str:
    if form.may_be_infinite:
        return "A number or a calculation, such as 1/8, or inf for infinity."
    if form.positive_multiples:
        return "A vector such as [1, 2]; any positive multiple will do."
    if form.brackets_count:
        return "An interval. The kind of bracket counts: [1, 2) includes 1 and not 2."
    return _SYNTAX[kind]


def precision_asked(form: Form) -> str:
    """What a part says about rounding. Nothing, if the paper's usual rule is enough."""
    if form.kind == Kind.RELATION and (tolerance := rules_of(form).tolerance):
        return _precision(tolerance)
    if form.variables or form.kind not in NUMERIC:
        return ""
    if form.absolute_tolerance:
        return f"Be within ±{decimal(rules_of(form).margin)}."
    if not has_default_tolerance(form):
        tolerance = rules_of(form).tolerance
        return _precision(tolerance) if tolerance or form.kind != Kind.INTEGER else ""
    if form.figures is None:
        return "Do not round while you work on this part."
    if form.figures > FIGURES_KEPT:
        return f"Keep {form.figures} significant figures while you work on this part."
    return ""


@lru_cache(maxsize=64)
def _precision(tolerance: fmpq) -> str:
    if not tolerance:
        return "Be exact: round only if asked to."
    # Rounding to d significant figures errs by less than 5 parts in 10^d.
    digits = next(d for d in count(1) if tolerance * 10**d >= 5)
    figures = "1 significant figure" if digits == 1 else f"{digits} significant figures"
    return f"Be within {decimal(tolerance * 100)}%: {figures} will do."
