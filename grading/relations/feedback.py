"""What to tell a student whose equation or inequality is wrong."""

from dataclasses import replace

from flint import fmpq

from grading.arithmetic.effort import Budget
from grading.arithmetic.numerals import readable
from grading.feedback.of_numbers import NEARLY
from grading.feedback.slips import Slip, slip
from grading.forms import Rules
from grading.notation.typography import GREEK
from grading.relations.boundaries import names_in
from grading.relations.coefficients import nearly_alike
from grading.relations.regions import Disagreement, hold_alike
from grading.relations.statements import HOLDS_FOR, Statement
from grading.tree import Number, walk

_REVERSED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}


def diagnose(answer: Statement, key: Statement, rules: Rules, budget: Budget) -> Slip | None:
    if len(answer.claims) > 1:
        return None
    (claim,) = answer.claims
    if _has_a_rounded_decimal(answer) and nearly_alike(answer, key, NEARLY, rules, budget):
        if rules.tolerance:
            return slip("rounding", "Did you round too early?")
        return slip("rounded_constant")
    for sign in HOLDS_FOR:
        mended = Statement(((replace(claim, sign=sign),),))
        if sign != claim.sign and hold_alike(mended, key, rules, budget):
            return _of_sign(claim.sign, sign)
    return None


def _of_sign(given: str, wanted: str) -> Slip:
    if given not in _REVERSED or wanted not in _REVERSED:
        return slip("wrong_relation", wanted, given)
    if HOLDS_FOR[given] - {0} == HOLDS_FOR[wanted] - {0}:
        return slip("boundary", "belongs" if 0 in HOLDS_FOR[wanted] else "does not belong", wanted, given)
    return slip("reversed_inequality")


def _has_a_rounded_decimal(answer: Statement) -> bool:
    numbers = (node for node in walk(answer.claims[0].gap.typed) if isinstance(node, Number))
    return any("." in each.digits and len(each.digits.replace(".", "").lstrip("0")) >= 2 for each in numbers)


def counterexample(found: Disagreement, answer: Statement, key: Statement) -> str:
    """One sentence, or nothing if the point is not one that a student could check by hand."""
    values = []
    for name in sorted(names_in(answer, key)):
        value = found.point.get(name)
        if not isinstance(value, fmpq) or value.q >= 1000 or abs(value.p) >= 10**4:
            return ""
        values.append(f"{GREEK.get(name, name)} = {readable(value)}")
    verdict = "does not hold, but it should" if found.key_holds else "holds, but it should not"
    return f"At {', '.join(values)} yours {verdict}."
