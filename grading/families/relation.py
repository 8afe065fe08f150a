"""An equation or an inequality, which is right if it holds at the same points as the key."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from grading.answers import TOO_HARD
from grading.arithmetic.effort import Budget, Exhausted, Precision, working_at
from grading.earlier import Earlier
from grading.errors import BadKey, Unreadable, blaming_author, quote
from grading.families.maths import CARRIED, CORRECT, slipped
from grading.follow_through import Values, carried_rules, fitting_values
from grading.forms import Rules, rules_of
from grading.parts import Form, Key, Kind, Mark, Reading, Verdict
from grading.reading import precision_asked
from grading.relations.boundaries import crossings
from grading.relations.coefficients import coefficients, nearly_alike
from grading.relations.feedback import counterexample, diagnose
from grading.relations.regions import Walk, hold_alike
from grading.relations.statements import Statement, author_statement, student_statement

KINDS: tuple[Kind, ...] = (Kind.RELATION,)
IS_TYPED = True


def read(text: str, form: Form) -> Reading:
    return Reading(student_statement(text, rules_of(form)).latex)


def hint(form: Form) -> str:
    names = ", ".join(name for name in form.variables if name not in form.without)
    sentences = [f"An equation or inequality in {names}, in any form. Use =, <, >, <= or >=."]
    sentences.append(precision_asked(form) or "Keep numbers exact: 1/3, not 0.333.")
    if form.without:
        sentences.append(f"Do not use {', '.join(form.without)}.")
    return " ".join(sentences)


def mark(text: str, key: Key, earlier: Mapping[str, Earlier]) -> tuple[Mark, None]:
    rules = rules_of(key.form)
    truth, carried = read_key(key.reference, rules), _carried(key)
    if not text.strip():
        return Mark(Verdict.BLANK), None
    try:
        answer = student_statement(text, rules)
        # A line needs many more points than a formula does, but none at a high precision.
        found = Walk(answer, truth, rules, Budget(3 * Budget.WHOLE)).disagreement()
    except (Unreadable, Exhausted) as error:
        return Mark(Verdict.INVALID, message=str(error) or TOO_HARD), None

    budget = Budget()
    if not found or (rules.tolerance and nearly_alike(answer, truth, rules.tolerance, rules, budget)):
        return CORRECT, None
    if carried:
        fits = partial(_fits, answer, carried, rules, budget)
        if next(fitting_values(key, earlier, fits, budget), None):
            return CARRIED, None
    budget = Budget()
    for mistake in key.mistakes:
        with blaming_author(f"The mistake {quote(mistake.name)}"):
            expected = author_statement(mistake.reference, rules)
        if _matches(answer, expected, rules, budget):
            return Mark(Verdict.INCORRECT, message=mistake.explanation, mistake=mistake.name), None
    return slipped(diagnose(answer, truth, rules, Budget()), counterexample(found, answer, truth)), None


def read_key(reference: str, rules: Rules) -> Statement:
    subject = f"The key {quote(reference)}"
    with blaming_author(subject):
        key = author_statement(reference, rules)
    if not _has_a_boundary(key, rules, Budget(Budget.WHOLE // 2)):
        raise BadKey(
            f"{subject} has no boundary that marking can find. It must be linear or quadratic in some "
            "variable, and its two sides must be equal somewhere in the variables' domains."
        )
    if rules.tolerance and not coefficients(key, rules, Budget()):
        raise BadKey(f"{subject} can have a tolerance only if it is linear or quadratic in plain numbers.")
    return key


def _has_a_boundary(statement: Statement, rules: Rules, budget: Budget) -> bool:
    with working_at(Precision.QUICK), suppress(Exhausted):
        return any(crossings(statement, rules, budget))
    return False


def _carried(key: Key) -> Statement | None:
    if key.carried is None:
        return None
    with blaming_author(f"The follow-through key {quote(key.carried)}"):
        return author_statement(key.carried, carried_rules(key))


def _fits(answer: Statement, carried: Statement, rules: Rules, budget: Budget, values: Values) -> bool:
    """On some earlier answers a key collapses to 0 = 0, or to what never holds. That earns nothing."""
    target = carried.with_values(values, rules)
    return _has_a_boundary(target, rules, budget) and _matches(answer, target, rules, budget)


def _matches(answer: Statement, target: Statement, rules: Rules, budget: Budget) -> bool:
    if rules.tolerance and nearly_alike(answer, target, rules.tolerance, rules, budget):
        return True
    return hold_alike(answer, target, rules, budget)
