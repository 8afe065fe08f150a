"""Compares an answer with a key under the options of its form."""

from dataclasses import replace

from flint import fmpq

from grading.answers import ParsedAnswer, value_of
from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.reals import ZERO, Real, absolute, is_infinite, total
from grading.constants import Twins
from grading.equivalence.comparison import Comparison, Difference
from grading.equivalence.comparison import matches as is_equal
from grading.errors import Unreadable
from grading.feedback.slips import Slip, slip
from grading.forms import Rules, rules_of
from grading.notation.typography import GREEK
from grading.tree import Number, apply


def difference(answer: ParsedAnswer, key: ParsedAnswer, rules: Rules, budget: Budget) -> Difference | None:
    """Where the two differ, or None if they do not. Raises Exhausted if that cannot be told."""
    form, comparison = rules.form, Comparison(answer, key, rules, budget)
    found = comparison.difference()
    if found and form.up_to_constant and answer.shaped.shape == key.shaped.shape:
        return Twins.for_names(form.up_to_constant, form).difference(answer, key, budget)
    if found and rules.margin and comparison.shapes_agree():
        return None if _is_within_margin(answer, key, rules, budget) else found
    if not found and form.positive_multiples and not _points_the_same_way(answer, key, budget):
        return Difference({})
    if not found and answer.open_ends != key.open_ends:
        return Difference({})
    return found


def matches(answer: ParsedAnswer, key: ParsedAnswer, rules: Rules, budget: Budget) -> bool:
    """False if finding out is too much work."""
    try:
        return difference(answer, key, rules, budget) is None
    except (Exhausted, Unreadable):
        return False


def slip_of_an_option(answer: ParsedAnswer, key: ParsedAnswer, rules: Rules, budget: Budget) -> Slip | None:
    """The slip behind a wrong answer, if the form's options call for words of their own."""
    form = rules.form
    if (form.positive_multiples or form.brackets_count) and is_equal(answer, key, rules, budget):
        return slip("opposite" if form.positive_multiples else "brackets")
    if not form.up_to_constant or answer.shaped.shape != key.shaped.shape:
        return None
    for factor in (fmpq(-1), fmpq(2), fmpq(1, 2)):
        if matches(answer, ParsedAnswer.of(apply("*", Number(factor), key.typed), rules), rules, budget):
            return slip("sign") if factor < 0 else slip("factor", factor)
    singly = {name: rules_of(replace(form, up_to_constant=(name,))) for name in form.up_to_constant}
    varying = [name for name, alone in singly.items() if not matches(answer, key, alone, budget)]
    if budget.left < 0 or not varying:
        varying = [" or ".join(form.up_to_constant)]
    return slip("varying_term", " and ".join(GREEK.get(name, name) for name in varying))


def _pairs(answer: ParsedAnswer, key: ParsedAnswer, budget: Budget) -> list[tuple[Real, Real]]:
    given, wanted = (value_of(x.program, {}, budget) for x in (answer.fitted_to(key), key.fitted_to(answer)))
    return list(zip(entries(given), entries(wanted), strict=True))


def _is_within_margin(answer: ParsedAnswer, key: ParsedAnswer, rules: Rules, budget: Budget) -> bool:
    with working_at(Precision.QUICK):
        for given, wanted in _pairs(answer, key, budget):
            if is_infinite(given) or is_infinite(wanted):
                return False
            gap = absolute(given - wanted)
            if gap > rules.margin and gap > absolute(wanted) * rules.tolerance:
                return False
    return True


def _points_the_same_way(answer: ParsedAnswer, key: ParsedAnswer, budget: Budget) -> bool:
    with working_at(Precision.QUICK):
        return bool(total(*(given * wanted for given, wanted in _pairs(answer, key, budget))) > ZERO)
