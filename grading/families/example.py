"""Any valid example: a value for each of some names, which is right if it meets every condition."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from flint import fmpq

from grading.answers import LONGEST_ANSWER, ParsedAnswer, refuse_if_longer, student_answer, value_of
from grading.arithmetic.effort import Budget, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.numerals import readable
from grading.arithmetic.sizes import SCALAR
from grading.earlier import Earlier
from grading.errors import BadKey, Unreadable, blaming_author, quote
from grading.families.maths import CORRECT, slipped
from grading.feedback.slips import slip
from grading.forms import Rules, rules_of
from grading.notation.assignments import assignments
from grading.notation.latex import latex
from grading.notation.relations import refuse_signs
from grading.parts import Form, Key, Kind, Mark, Reading, Verdict
from grading.relations.lines import middle
from grading.relations.statements import Statement, author_statement
from grading.relations.truth import Truth, exact_sign, truth_of
from grading.tree import Node, Variable

KINDS: tuple[Kind, ...] = (Kind.EXAMPLE,)
IS_TYPED = True

Example = dict[str, ParsedAnswer]


def read(text: str, form: Form) -> Reading:
    named = (f"{latex(Variable(name))} = {latex(x.typed)}" for name, x in example_in(text, form).items())
    return Reading(r",\; ".join(named))


def hint(form: Form) -> str:
    sentences = [f"Any values of {', '.join(form.names)} that work: in that order, or each with its name."]
    names_in: dict[str, list[str]] = defaultdict(list)
    for name, domain in form.variables.items():
        names_in[domain].append(name)
    if limits := [f"{', '.join(names)}: {domain}" for domain, names in names_in.items() if domain != "real"]:
        sentences.append(f"Keep to {'; '.join(limits)}.")
    if not all(domain.integer for _, domain in rules_of_conditions(form).domains):
        sentences.append("They are checked exactly: 1/3 is not 0.333.")
    if form.without:
        sentences.append(f"Do not use {', '.join(form.without)}.")
    return " ".join(sentences)


def mark(text: str, key: Key, earlier: Mapping[str, Earlier]) -> tuple[Mark, None]:
    subject = f"The key {quote(key.reference)}"
    with blaming_author(subject):
        if fault := next(faults_of(example_in(key.reference, key.form), key), None):
            raise BadKey(f"{subject} is not a valid example. {fault}")
    if not text.strip():
        return Mark(Verdict.BLANK), None
    try:
        example = example_in(text, key.form)
        fault = next(faults_of(example, key), None)
    except Unreadable as error:
        return Mark(Verdict.INVALID, message=str(error)), None
    if not fault:
        return CORRECT, None
    for mistake in key.mistakes:
        with blaming_author(f"The mistake {quote(mistake.name)}"):
            if values_of(example_in(mistake.reference, key.form)) == values_of(example):
                return Mark(Verdict.INCORRECT, message=mistake.explanation, mistake=mistake.name), None
    return slipped(slip("condition", fault)), None


def example_in(text: str, form: Form) -> Example:
    vocabulary = rules_of_conditions(form).vocabulary
    refuse_if_longer(text, LONGEST_ANSWER)
    rules = rules_of(Form(Kind.NUMBER, without=form.without))
    example = {}
    for name, value in assignments(text, form.names, vocabulary).items():
        refuse_signs(value.replace("=", ""))  # a number may come as a bound, but an example may not
        example[name] = student_answer(value, rules)
    return example


def faults_of(example: Example, key: Key) -> Iterator[str]:
    """A sentence for each condition that the example fails."""
    rules = rules_of_conditions(key.form)
    conditions = {text: _condition(text, rules) for text in key.conditions}
    if not conditions:
        raise BadKey("An example needs at least one condition.")
    budget, trees = Budget(), {name: value.typed for name, value in example.items()}
    values = values_of(example)
    for name, domain in rules.domains:
        if values[name] not in domain:
            yield f"{name} is not in its domain: {key.form.variables[name]}."
    for text, condition in conditions.items():
        filled = condition.with_values(trees, rules)
        truth = truth_of(filled, partial(exact_sign, {}, budget))
        if truth is Truth.FAILS:
            yield f"It does not meet the condition {text}.{_sides(filled, rules)}"
        elif truth is not Truth.HOLDS:
            yield f"The condition {text} is undefined for it."


def rules_of_conditions(form: Form) -> Rules:
    if not form.names or len(set(form.names)) < len(form.names):
        raise BadKey("An example needs its names, each once.")
    if strangers := set(form.variables) - set(form.names):
        raise BadKey(f"The variable {quote(min(strangers))} is not one of the example's names.")
    variables = {name: form.variables.get(name, "real") for name in form.names}
    rules = rules_of(replace(form, variables=variables, without=()))
    if any(domain.shape != SCALAR for _, domain in rules.domains):
        raise BadKey("Each name of an example must stand for a number.")
    return rules


def _condition(text: str, rules: Rules) -> Statement:
    with blaming_author(f"The condition {quote(text)}"):
        return author_statement(text, rules)


def values_of(example: Example) -> dict[str, fmpq]:
    """Exact, or else to some fifty digits."""
    with working_at(Precision.QUICK):
        return {name: middle(entries(value_of(x.program, {}))[0]) for name, x in example.items()}


def _sides(condition: Statement, rules: Rules) -> str:
    def shown(side: Node) -> str:
        return readable(entries(value_of(ParsedAnswer.of(side, rules).program, {}))[0], 6)

    if len(condition.claims) == 1:
        (claim,) = condition.claims
        with suppress(Unreadable):
            left, right = shown(claim.left), shown(claim.right)
            return f" With your values, the left side is {left} and the right {right}."
    return ""
