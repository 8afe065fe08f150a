"""Keys about data and chance, written as text or in sympy."""

import math

import pytest

from grading import Kind, Verdict, mark, mark_question
from questions.format.problem import Problem
from questions.sandbox.jobs import DrawMany
from questions.sandbox.runner import run
from tests.support.templates import drawn, template

DATA = """
n, d = variable("n", "size"), variable("d", "size")
X, x = variable("X", "matrix n x d"), variable("x", "rows of X")
y, w = variable("y", "vector n in {0, 1}"), variable("w", "vector d")
j, z = variable("j", "index d"), variable("z")
i, k = symbols("i k")
"""
CHANCE = """
n, mu, s = variable("n", "size"), variable("mu"), variable("s", "positive")
X, Y = variable("X", "sample(n, mu, s^2)"), variable("Y", "random")
A, B = variable("A", "event"), variable("B", "event")
"""
SHOWN = "## answer\nWhat is it?\n## Solution\nIt is $<<answer>>$."


def key_of(code, *, verify=False, **parameters):
    return drawn(template(code, SHOWN), verify=verify, **parameters).keys["answer"]


@pytest.mark.parametrize(
    ("key", "same"),
    [
        ("'sum_i y_i x_i'", "X^T y"),
        ("f'{a}*sum(y)'", "3 y'y"),
        ("X.T * (sigmoid(X * w) - y)", "sum_i (σ(w·x_i) - y_i) x_i"),
        ("Sum(y[i], (i, 1, n)) / n", "mean(y)"),
        ("Sum(IndexedBase('y')[Idx('i')] ** 2, (Idx('i'), 1, n))", "sum(y)"),
        ("Sum(X[i, k] ** 2, (i, 1, n), (k, 1, d))", "trace(X'X)"),
        ("Sum(Sum(X[i, k] * w[k], (k, 1, d)) * x[i, j], (i, 1, n))", "(X'Xw)_j"),
        ("z * w - Sum((y[i] - dot(w, x[i])) * x[i], (i, 1, n))", "z w + X'(Xw - y)"),
        ("Sum(x[i] * x[i].T, (i, 1, n)) + z * Identity(d)", "X'X + zI"),
        ("Sum((X * w)[i, 0], (i, 0, n - 1))", "sum(Xw)"),
        ("Product(z ** y[i], (i, 1, n))", "prod(z^y)"),
        ("Sum(Piecewise((1, y[i] > 0), (-1, True)), (i, 1, n))", "2 sum(y) - n"),
        ("Sum(KroneckerDelta(k, j) * w[k], (k, 1, d))", "w_j"),
        ("Sum(indicator(dot(w, x[i]) < 1) * relu(y[i]), (i, 1, n))", "y^T 1[Xw < 1]"),
        ("hadamard_product(y, X * w)", "diag(y) X w"),
        (
            "DiagMatrix(softmax(w)) - softmax(w) * softmax(w).T",
            "diag(softmax(w)) - outer(softmax(w), softmax(w))",
        ),
        ("(X * w).applyfunc(lambda t: t * (1 - exp(t)))", "(Xw) ⊙ (1 - exp(Xw))"),
        ("1 / (1 + exp(-X * w))", "σ(Xw)"),
        ("norm(w) ** 2 + mean(y)", "w·w + sum(y)/n"),
        ("sigmoid(z).diff(z)", "σ(z) σ(-z)"),
        ("softplus(z).diff(z) + logit(sigmoid(z))", "σ(z) + z"),
    ],
)
def test_a_key_about_data_is_text_or_sympy(key, same):
    key = key_of(f"{DATA}answer = expression({key})", a=3)
    assert mark(same, key).verdict is Verdict.CORRECT, key.reference
    assert mark(f"2({same})", key).verdict is Verdict.INCORRECT


@pytest.mark.parametrize(
    ("key", "same", "other"),
    [
        ("Piecewise((log(z), z > 1), (z, z > 0), (0, True))", "1[z>1] ln(z) + z 1[0<z≤1]", "1[z>1] ln(z)"),
        ("Piecewise((1, (z > 0) & (z < 1)), (0, True))", "1[0<z<1]", "1[0<z≤1]"),
        ("Heaviside(z)", "(1 + sign(z))/2", "1[z>0]"),
        ("relu(z).diff(z)", "1[z>0]", "1[z≥0]"),
        ("[2 * z, z**2]", "(2z, z z)", "[z^2, 2z]"),
    ],
)
def test_a_key_may_have_cases_or_several_entries(key, same, other):
    key = key_of(f"z = variable('z')\nanswer = expression({key})")
    assert (mark(same, key).verdict, mark(other, key).verdict) == (Verdict.CORRECT, Verdict.INCORRECT)


@pytest.mark.parametrize(
    ("key", "same"),
    [
        ("Variance(mean(X))", "s^2/n"),
        ("Covariance(X[1], Y) + Expectation(Y) ** 2, independent=[X, Y]", "E[Y]^2"),
        ("Probability(A | ~B, B)", "P(A|B)"),
        ("'P(A and B)', independent=[A, B]", "P(A) P(B)"),
    ],
)
def test_a_key_about_chance_is_text_or_sympy(key, same):
    assert mark(same, key_of(f"{CHANCE}answer = expression({key})")).verdict is Verdict.CORRECT


@pytest.mark.parametrize(
    ("declared", "key", "check"),
    [
        (DATA, "'sum_i y_i x_ij'", "lambda x, y, j: y @ x[:, j - 1]"),
        (DATA, "X.T * sigmoid(X * w)", "lambda X, w: X.T @ sigmoid(X @ w)"),
        (DATA, "[z * w[j], n * z]", "lambda z, w, j, n: [z * w[j - 1], n * z]"),
        (CHANCE, "'mu^2 + s^2/n'", "lambda X, chances: chances @ X.mean(axis=1) ** 2"),
        (CHANCE, "'Var(Y) + E[Y]^2'", "lambda Y, chances: chances @ Y**2"),
        (CHANCE, "'P(B|A) P(A)'", "lambda A, B, chances: chances[A & B].sum()"),
    ],
)
def test_verify_is_given_data_and_outcomes(declared, key, check):
    code = f"{declared}answer = expression({key})\ncheck = {check}\n"
    assert key_of(code + "verify = lambda: {'answer': check}", verify=True)
    spoilt = code.replace(": ", ": 1.01 * np.array(", 1)
    with pytest.raises(Problem, match="contradicts the key"):
        key_of(spoilt.rstrip() + ")\nverify = lambda: {'answer': check}", verify=True)


@pytest.mark.parametrize(
    ("call", "typed"),
    [
        ("number('sqrt(2)/4 + σ(0)')", "0.854"),
        ("number(Sum(binomial(5, Symbol('k')) / 32, (Symbol('k'), 0, 2)))", "1/2"),
        ("number(sigmoid(2))", "0.881"),
        ("vector(softmax([0, log(3)]))", "1/4, 3/4"),
        ("vector('[1, 2]/3')", "0.333 0.667"),
        ("matrix('[1 2; 3 4]')", "[[1, 2], [3, 4]]"),
        ("set_of('3 ± 2')", "5, 1"),
        ("interval('0.3 ± 0.1')", "[0.2, 0.4]"),
    ],
)
def test_a_key_without_variables_keeps_its_tolerance(call, typed):
    assert mark(typed, key_of(f"answer = {call}")).verdict is Verdict.CORRECT


def test_a_number_that_is_text_is_carried_and_its_mistakes_may_be_text_too():
    code = "first = number('1/3', mistake('2/3', 'The other way.'))\nanswer = number(first * 7)"
    keys = drawn(template(code, "## first\nWhat?\n## answer\nAnd then?")).keys
    marks = mark_question(keys, {"first": "0.667", "answer": "4.67"})
    assert (marks["first"].message, marks["answer"].carried) == ("The other way.", True)


@pytest.mark.parametrize(
    ("first", "then", "slip", "carried_on"),
    [
        ("Sum(y[i] * x[i], (i, 1, n))", "w - first / n", "sum_i x_i", "w - 1/n sum_k x_k"),
        ("'sum_i y_i'", "first / n", "sum(y) + z", "mean(y) + z/n"),
    ],
)
def test_a_formula_about_data_is_carried(first, then, slip, carried_on):
    code = f"{DATA}first = expression({first})\nanswer = expression({then})"
    keys = drawn(template(code, "## first\nWhat?\n## answer\nAnd then?")).keys
    assert mark_question(keys, {"first": slip, "answer": carried_on})["answer"].carried


def test_a_slip_inside_a_sigmoid_is_found_by_the_fairness_rules():
    code = "answer = number(sigmoid(a / 4 - 1))\nverify = lambda a: {'answer': 1 / (1 + np.exp(1 - a / 4))}"
    source = template(code, a="[7]")
    [variant] = run(DrawMany(source, 1), trusted=True)
    wrong_way = 1 / (1 + math.exp(3 / 4))
    assert any(step.values == pytest.approx((wrong_way,)) for step in variant.content.keys["answer"].missteps)


def test_using_brings_in_what_the_variables_need_and_a_list_of_formulas_is_a_vector():
    form = key_of(f"{DATA}answer = vector([x[1, j], 1], using=[x, j])").form
    assert (form.kind, set(form.variables)) == (Kind.MATRIX, {"x", "j", "X", "n", "d"})


@pytest.mark.parametrize(
    ("code", "piece"),
    [
        ("variable('y', 'vector n')", "needs `n`, so declare that variable first"),
        ("variable('n')\nanswer = expression(variable('y', 'vector n'))", "domain “size”"),
        (f"{DATA}answer = expression(y[i])", "`i` is outside its Sum"),
        (f"{DATA}answer = expression(Sum(y[i], (i, 0, n - 1)))", "count from 1"),
        (f"{DATA}answer = expression(Sum(z**i, (i, 0, oo)))", "closed form"),
        (f"{DATA}answer = expression('q sum(y)')", "Declare each of its names with variable()"),
        (f"{DATA}answer = expression('sum_i y_i', without=['sum'])", "`without` forbids"),
        (f"{DATA}answer = expression('z', independent=['z'])", "no random variable"),
        ("b = number(2)\nanswer = number(f'2*{b}')", "write this key in sympy"),
    ],
)
def test_a_faulty_key_is_explained_to_its_author(code, piece):
    with pytest.raises(Problem) as caught:
        key_of(code)
    assert piece in caught.value.message


def test_one_text_is_typeset_by_the_variables_of_its_own_question():
    def solution(*names):
        code = "".join(f'variable("{name}")\n' for name in names) + 'answer = expression("mu")'
        return drawn(template(code, "## answer\nWhich?\n\n## Solution\n$<<answer>>$")).solution

    assert r"\mu" in solution("mu")
    assert r"\mu" not in solution("m", "u")
