"""Typed mathematics: numbers, formulas, matrices, sets and intervals."""

from collections.abc import Mapping
from fractions import Fraction

from grading.answers import TOO_HARD, ParsedAnswer, author_answer, student_answer
from grading.arithmetic.effort import Budget, Exhausted
from grading.differences import difference, matches, slip_of_an_option
from grading.earlier import Earlier, EarlierAnswer
from grading.equivalence.comparison import Difference
from grading.errors import Unreadable, blaming_author, quote
from grading.fairness import Scrutiny
from grading.feedback.counterexamples import counterexample
from grading.feedback.diagnosis import diagnose
from grading.feedback.slips import Slip
from grading.feedback.wrong_answer import WrongAnswer
from grading.follow_through import carried_formula, follow_through
from grading.forms import NUMERIC, Rules, rules_of
from grading.keys import read_key
from grading.parts import Form, Key, Kind, Mark, Mistake, Reading, Verdict
from grading.reading import hint, reading_of
from grading.tree import count_of

__all__ = ["IS_TYPED", "KINDS", "hint", "mark", "read"]

KINDS: tuple[Kind, ...] = (Kind.EXPRESSION, *NUMERIC)
IS_TYPED = True

CORRECT = Mark(Verdict.CORRECT, Fraction(1))
CARRIED = Mark(
    Verdict.CORRECT,
    Fraction(1),
    "Follow-through: this is right given your earlier answer, so it earns the mark.",
    carried=True,
)


def read(text: str, form: Form) -> Reading:
    rules = rules_of(form)
    return reading_of(student_answer(text, rules), rules)


def mark(text: str, key: Key, earlier: Mapping[str, Earlier]) -> tuple[Mark, EarlierAnswer]:
    # The key is read first, so that a fault in it shows whatever the student typed.
    rules = rules_of(key.form)
    truth, formula = read_key(key.reference, rules), carried_formula(key)
    blank = EarlierAnswer(rules, truth)
    if not text.strip():
        return Mark(Verdict.BLANK), blank
    try:
        answer = student_answer(text, rules)
        found = difference(answer, truth, rules, Budget())
    except (Unreadable, Exhausted) as error:
        return Mark(Verdict.INVALID, message=str(error) or TOO_HARD), blank

    scrutiny = Scrutiny(answer, truth, key, rules, earlier)
    objection = None if found else scrutiny.objection(truth)
    if not found and not objection:
        return CORRECT, EarlierAnswer(rules, truth, answer, truth)
    if formula:
        for target in follow_through(answer, formula, key, earlier, rules, Budget(Budget.WHOLE // 2)):
            objection = scrutiny.objection(target)
            if not objection:
                return CARRIED, EarlierAnswer(rules, truth, answer, target)
    return _explained(scrutiny, found, objection), EarlierAnswer(rules, truth, answer)


def _explained(scrutiny: Scrutiny, difference: Difference | None, objection: Slip | None) -> Mark:
    """The mark of a wrong answer, with the most telling account of it."""
    answer, truth, rules = scrutiny.answer, scrutiny.truth, scrutiny.rules
    likely = objection or scrutiny.likely_slip()
    # A whole number that early rounding gives is often a declared mistake too, by chance.
    if likely and likely.id == "rounding" and rules.kind is Kind.INTEGER:
        return slipped(likely)
    budget = Budget(Budget.WHOLE // 2)
    for mistake in scrutiny.key.mistakes:
        if matches(answer, _read_mistake(mistake, rules), rules, budget):
            return Mark(Verdict.INCORRECT, message=mistake.explanation, mistake=mistake.name)
    if objection or not difference:
        return slipped(objection)
    if named := slip_of_an_option(answer, truth, rules, budget):
        return slipped(named)
    if count_of(answer.typed, "infinity") + count_of(truth.typed, "infinity") and rules.kind is Kind.NUMBER:
        return slipped(None)
    case = WrongAnswer(answer.fitted_to(truth), truth.fitted_to(answer), rules, Budget(Budget.WHOLE // 4))
    example = counterexample(case, difference.point) if difference.point else ""
    slip = diagnose(case)
    if slip is None or (likely and slip.id == "rounding"):
        slip = likely
    return slipped(slip, example)


def _read_mistake(mistake: Mistake, rules: Rules) -> ParsedAnswer:
    with blaming_author(f"The mistake {quote(mistake.name)}"):
        return author_answer(mistake.reference, rules)


def slipped(slip: Slip | None, example: str = "") -> Mark:
    message = f"{slip.message} {example}".strip() if slip else example
    return Mark(Verdict.INCORRECT, message=message, slip=slip.id if slip else None)
