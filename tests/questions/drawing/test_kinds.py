"""Relations, examples and the options of a form, as an author writes them."""

import pytest

from grading import mark
from questions.checking.report import check_question
from questions.format.problem import Problem
from tests.support.templates import drawn, template

XY = 'x, y = variable("x"), variable("y")\n'
SHOWN = "## answer\nWith <<a>>?\n## Solution\nIt is $<<answer>>$."


def question(part, found):
    return template(f'{XY}answer = {part}\ndef verify(a):\n    return {{"answer": {found}}}', SHOWN)


EXAMPLE = 'example({x: a + 1, y: 0}, mistake({y: 1, x: 0}, "No."), conditions=[x - y > a, "y < 5"])'
CASES = [
    ("relation(Eq(x + y, a))", "lambda x, y: np.isclose(x + y, a)", "y = 3 - x", "y = x - 3"),
    ('relation(f"x + {a}y <= 1")', "lambda x, y: x + a * y <= 1", "1 - x >= 3y", "x + 3y < 1"),
    ("relation((x > -a) & (x < a), using=[x])", "lambda x: abs(x) < a", "x^2 < 9", "x < 3"),
    ('relation(x > log(a), tolerance="0.5%")', "lambda x: np.exp(x) > a", "x > 1.10", "x > 1.2"),
    (EXAMPLE, "lambda x, y: x > a + y and y < 5", "0, -4", "10, 5"),
    ("expression(a * x * y, up_to_constant=x)", "lambda x, y: a * x * y + np.cos(y)", "3xy + y", "3x"),
    ("direction([a, 1], positive_multiples=True)", "[2 * a, 2]", "6, 2", "-3, -1"),
    ("interval(Interval.Lopen(0, 2 / a), brackets_count=True)", "[0, 2 / a]", "(0, 0.667]", "(0, 2/3)"),
    ("interval(Interval(a, oo), brackets_count=True)", "[a, np.inf]", "x >= 3", "x > 3"),
    ("number(a - 3, absolute_tolerance=0.05)", "a - 3", "0.04", "0.06"),
    ('number(oo, mistake(a, "No."), may_be_infinite=True)', "np.inf", "∞", "3"),
]


@pytest.mark.parametrize(("part", "found", "right", "wrong"), CASES)
def test_the_key_is_verified_and_marks_as_declared(part, found, right, wrong):
    key = drawn(question(part, found), verify=True, a=3).keys["answer"]
    assert (mark(right, key).verdict, mark(wrong, key).verdict) == ("correct", "incorrect")


@pytest.mark.parametrize("case", [CASES[4], CASES[5], CASES[8], CASES[10]])
def test_such_a_question_passes_every_check(case):
    assert check_question(question(*case[:2]), 3, trusted=True).errors == []


@pytest.mark.parametrize(
    ("part", "found", "message"),
    [
        ("relation(Eq(x + y, a))", "lambda x, y: np.isclose(x + y, 1.01 * a)", "contradicts the key"),
        ("relation(Eq(x + y, a))", "lambda x, y: True", "the key does not hold, but it found True"),
        ("relation(x + y > a)", "lambda x, y: x + y < a", "contradicts the key"),
        ("relation(x + y > a)", "lambda x, y: x + y - a", "must give True or False"),
        ("relation(x + y == a)", "0", "Eq.a, b., and not a == b"),
        ("relation(x + y)", "0", "expected an equation"),
        ("relation(exp(x) + exp(y) > a)", "0", "linear or quadratic"),
        ('relation("x + z > 1")', "0", "“z” is not a name"),
        ("expression(Eq(x, a))", "0", "relation"),
        (EXAMPLE, "lambda x, y: x > a and y < 5", "contradicts the key"),
        ('example({x: 0}, mistake({x: -1}, "No."), conditions=[x > a])', "0", "does not meet the condition"),
        ("example({x: 9}, conditions=[x > a])", "0", "an example that must fail"),
        ("expression(a * x * y, up_to_constant=x)", "lambda x, y: a * x * y + x", "contradicts the key"),
        ("expression(a * x, up_to_constant=x)", "at(1, x=1, y=1)", "a list of at"),
        ("direction([a, 1], positive_multiples=True)", "[-a, -1]", "contradicts the key"),
        ("number(oo, may_be_infinite=True)", "a", "the key is inf, but it found 3"),
        ("number(oo)", "np.inf", "may_be_infinite=True"),
        ("set_of([a], brackets_count=True)", "[a]", "only for the kind interval"),
    ],
)
def test_a_fault_is_told_to_the_author(part, found, message):
    with pytest.raises(Problem, match=message):
        drawn(question(part, found), verify=True, a=3)


def test_a_given_that_is_shown_rounded_is_caught_in_a_relation():
    source = template(
        f"{XY}c = a / 7\nanswer = relation(x + y > c)", "## answer\nWhere is x + y above <<c:.2f>>?"
    )
    with pytest.raises(Problem, match="uses the unrounded value"):
        drawn(source, verify=True, a=3)


def test_conditions_that_let_the_failing_example_pass_give_no_draw():
    with pytest.raises(Problem, match="this mistake earns the mark"):
        drawn(
            template(f'{XY}answer = example({{x: 2}}, mistake({{x: 1}}, "No."), conditions=[x > 0])', a="[1]")
        )
