import math
from decimal import Decimal

import pytest

from grading import evaluate
from questions.importers.formulas.dialects import CANVAS, MOODLE
from questions.importers.formulas.parser import parse
from questions.importers.formulas.values import Table
from tests.support.foreign_banks import answer, canvas_formula, datasets, moodle, outcome_of
from tests.support.templates import drawn

# With a = -7 and b = 2.5.
PHP = {
    "{a} % 3": -1,
    "7.9 % {b}": 1,
    "fmod({a}, {b})": -2,
    "round({b}) + 10*round(-{b})": -27,
    "round(1.005, 2) + round(1250, -2)": 1301.01,
    "{a}**2 - -2**2 + 2**3**2 + 2**-1": 565.5,
    "1/3*3 - 8/4/2 + (1 - (2 - 3))": 2,
    "floor({a}/2) + ceil({b}) + ABS({a})": 6,
    "log(8, 2) + log10(1e3) + log(exp({b}))": 8.5,
    "log1p({b}) + expm1({b})": math.log(3.5) + math.exp(2.5) - 1,
    "pow({b}, .5) * sqrt({b})": 2.5,
    "max({a}, 1, {b}) - min({a}, 0)": 9.5,
    "({a} < 0) + ({a} == {b}) + !0 + ({a} <> 1 && 0) + (0 || {b})": 3,
    "{a} > 0 ? 1/0 : ({b} ? 4 : 5) / 8": 0.5,
    "rad2deg(atan2(1, -1)) + sin(deg2rad(30)) + cos(pi()) + tan(0)": 134.5,
    "atan2({b}, {a}) + asin(0.3) + acos(0.3) + atan({b})": math.atan2(2.5, -7) + math.pi / 2 + math.atan(2.5),
    "sinh(1) + cosh(2) + tanh(3)": math.sinh(1) + math.cosh(2) + math.tanh(3),
    "asinh({a}) + acosh({b}) + atanh(0.5)": math.asinh(-7) + math.acosh(2.5) + math.atanh(0.5),
    "1000 * (1 + 0.05/12)**360": 1000 * (1 + 0.05 / 12) ** 360,
}
CALCULATOR = {
    "-2^2 + 2^3^2 + a^2": 117,
    "round(-b) + round(b)": 1,
    "log(1000) + log(8, 2) + ln(e) + e(0) + pi - pi()": 8,
    "fact(4) + perm(5, 2) + comb(5, 2)": 54,
    "mean(a, b, 0) + sum(1, 2) + if(a + 7, 10, 20)": 21.5,
    "sec(0) + cosec(deg_to_rad(30)) + cotan(pi/4) + rad_to_deg(pi)": 184,
}


def key_of(question):
    key = drawn(outcome_of(question).file.source, verify=True).part("answer").key
    return evaluate(key.reference, key.form)


def calculated(formula, **columns):
    return moodle("calculated", "?", answer(formula, tolerance=0.01), datasets(**columns))


@pytest.mark.parametrize("text", PHP)
def test_a_key_from_moodle_has_the_value_that_php_gives(text):
    formula = parse(text, MOODLE, {"a": Decimal(-7), "b": Decimal("2.5")})
    assert Table([{}], {}, exact=False).column(formula) == pytest.approx([PHP[text]])
    assert key_of(calculated(text, a=[-7], b=[2.5])) == pytest.approx(PHP[text])


@pytest.mark.parametrize("text", CALCULATOR)
def test_a_key_from_canvas_has_the_value_that_its_calculator_gives(text):
    formula = parse(text, CANVAS, {"a": Decimal(-7), "b": Decimal("2.5")})
    assert Table([{}], {}, exact=False).column(formula) == pytest.approx([CALCULATOR[text]])
    question = canvas_formula("?", [text], [{"a": -7, "b": 2.5, "answer": CALCULATOR[text]}], "1%")
    assert "fact(number" not in outcome_of(question).file.source
    assert key_of(question) == pytest.approx(CALCULATOR[text])


def test_a_wildcard_may_have_any_name():
    names = ["pi", "round", "row", "answer", "if", "x y", "x_y", "θ", "2x", "__import__('os')", "S", "N"]
    formula = " + ".join(f"{{{name}}}" for name in names) + " + round(pi())"
    assert key_of(calculated(formula, **{name: [2**n] for n, name in enumerate(names)})) == 2**12 - 1 + 3


REFUSED = {
    "{a}^2": "no power in Moodle",
    "system(1)": "the function “system”",
    "__import__('os').getcwd()": "the function “__import__”",
    "{a}; exit()": "cannot be read at “;”",
    "{c} + 1": "“c”, which has no values",
    "2{a}": "no sign between",
    "sqrt(1, 2)": "wrong number of arguments",
    "({a}": "stops short",
    "010": "octal",
    "1e999": "where a number should be",
    "9**9**9**9": "has no value",
    "round(1, 1e9)": "has no value",
    "(" * 41 + "1" + ")" * 41: "limit of 40 brackets",
    "1+" * 200 + "1": "limit of 400",
}


@pytest.mark.parametrize("text", REFUSED, ids=REFUSED.values())
def test_what_is_not_arithmetic_is_refused(text):
    assert REFUSED[text] in outcome_of(calculated(text, a=[1])).refusal
