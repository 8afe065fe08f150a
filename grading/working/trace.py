"""Finds the first wrong line of some working."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from grading.answers import ParsedAnswer
from grading.arithmetic.effort import Allowance, Budget, Exhausted, TooMuchWork
from grading.arithmetic.numerals import decimal
from grading.differences import difference, slip_of_an_option
from grading.errors import Unreadable
from grading.feedback.counterexamples import counterexample
from grading.feedback.wrong_answer import WrongAnswer
from grading.tree import count_of, is_literal, variables_in
from grading.working.judgement import Judge
from grading.working.lines import MOST_LINES, Line, numbered, read_line
from grading.working.steps import in_words, slip_between


@dataclass(frozen=True)
class Trace:
    wrong_line: int | None = None
    message: str = ""  # gives the key away


@dataclass(frozen=True)
class Step:
    line: Line
    member: ParsedAnswer
    is_right: bool | None


def working_allowance() -> Allowance:
    """For all the working of some parts that are marked together."""
    return Allowance(2 * Budget.WHOLE)


def trace_of(text: str, judge: Judge) -> Trace:
    last_right, wrong = None, None
    lines = (read_line(*each, judge.rules) for each in numbered(text) if each[0] <= MOST_LINES)
    for step in _steps(lines, judge):
        if step.is_right is False:
            wrong = step
            break
        if step.is_right:
            last_right = step
    if wrong:
        return Trace(wrong.line.number, _account(last_right, wrong, judge))
    if last_right is None:
        return Trace(message="No line of the working could be checked.")
    if judge.marked.earned_by:
        return Trace(message="Every line that could be checked is right.")
    return Trace(message=f"The working is right as far as line {last_right.line.number}. Go on from there.")


def _steps(lines: Iterable[Line], judge: Judge) -> Iterator[Step]:
    """Each expression that should equal the key, which those of a side calculation need not."""
    for run in _runs(lines):
        steps = [Step(line, member, judge.is_right(member)) for line in run for member in line.members]
        first = run[0]
        opening = steps[: len(first.members)]
        if first.continues or not first.is_chain:
            yield from steps
        elif _is_a_side_calculation(steps, judge):
            continue
        elif len(opening) > 1 and _is_a_side_calculation(opening, judge):
            yield from steps[len(opening) :]
        else:
            yield from steps


def _runs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines that can be read, each with those that continue it."""
    run: list[Line] = []
    for line in lines:
        if line.members:
            if run and not line.continues and not run[-1].is_left_open:
                yield run
                run = []
            run.append(line)
    if run:
        yield run


def _is_a_side_calculation(steps: list[Step], judge: Judge) -> bool:
    if any(step.is_right or judge.is_the_answer(step.member) for step in steps):
        return False
    return judge.agree([step.member for step in steps if step.is_right is not None])


def _account(right: Step | None, wrong: Step, judge: Judge) -> str:
    number = wrong.line.number
    if right is None:
        opening, subject, otherwise = f"The working starts wrongly, in line {number}.", "It", ""
    elif right.line is wrong.line:
        opening, subject = f"Line {number} starts right.", "A later step in it"
        otherwise = f"{subject} does not follow."
    else:
        opening, subject = f"Line {right.line.number} is right.", f"Line {number}"
        otherwise = f"{subject} does not follow from it."
    slip = example = ""
    with suppress(TooMuchWork, Exhausted, Unreadable, ArithmeticError):
        case = _case(wrong.member, right.member if right else judge.target, judge)
        if count_of(case.key.typed, "infinity") or count_of(case.answer.typed, "infinity"):
            slip = ""
        elif case.rules.form.up_to_constant:
            named = slip_of_an_option(case.answer, case.key, case.rules, case.budget)
            slip = in_words(named, subject) if named else ""
        else:
            # A question's random variables could be used to work out a part that is still to be tried.
            may_measure = not judge.rules.is_wider(wrong.member)
            slip = slip_between(case, subject, is_a_step=right is not None, may_measure=may_measure)
            if slip or may_measure:
                example = _example(case)
    return " ".join(filter(None, (opening, slip or otherwise, example)))


def _case(wrong: ParsedAnswer, right: ParsedAnswer, judge: Judge) -> WrongAnswer:
    rules = judge.rules_for(wrong, right)
    given, wanted = (ParsedAnswer.of(each.typed, rules) for each in (wrong, right))
    return WrongAnswer(given.fitted_to(wanted), wanted.fitted_to(given), rules, Budget())


def _example(case: WrongAnswer) -> str:
    """What the wrong expression comes to, beside what it should."""
    if case.answer.shaped.shape != case.key.shaped.shape:
        return ""
    found = difference(case.answer, case.key, case.rules, case.budget)
    if not found or found.point is None:
        return ""
    if variables_in(case.answer.typed) <= case.rules.scope.laws.keys() and case.rules.tolerance:
        (given,), (wanted,) = case.given(found.point), case.wanted(found.point)
        if not is_literal(case.answer.typed):
            return f"It comes to {decimal(given, 4)}, not {decimal(wanted, 4)}."
        return ""
    return counterexample(case, found.point).replace(" yours ", " that ")
