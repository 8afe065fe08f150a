"""Sums over data of any size, entrywise functions, random variables and events."""

from contextlib import suppress
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from math_core import LatexToMathML

from grading import (
    BadKey,
    Form,
    Key,
    Kind,
    Unreadable,
    Verdict,
    evaluate,
    hint,
    mark,
    read,
    sample_points,
    with_outcomes,
)
from tests.grading.sum_makers import FORM, formula, mutated

SEEDS = range(30)
CHANCE = Form(
    Kind.EXPRESSION,
    {"n": "size", "c": "real", "s": "positive", "X": "sample(n, c, s^2)", "Y": "random", "A": "event"},
)
PIECES = [
    *"nXxywbijkAYc12_^+-*/,|()[]{}<>=' ⊙·≠:",
    *("sum", "sum_i ", "sum_{j=1}^n ", "Σ", "prod_k ", "_i", "_{i,j}", "^{(i)}", "[i]", "^T", "y_i", "x_i"),
    *("1[", "mean(", "σ(", "max(", "softmax(", "diag(", "||", "E[", "Var(", "P(", " and ", "not ", "^c"),
]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sum_and_its_matrix_form_agree_with_each_other_and_with_numpy(seed):
    made, (point,) = formula(Random(seed)), sample_points(FORM, 1, seed)
    expected = eval(made.numpy, {"np": np} | {name: np.array(value) for name, value in point.items()})
    assert evaluate(made.indexed, FORM, point) == pytest.approx(expected)
    assert mark(made.whole, Key(FORM, made.indexed)).verdict is Verdict.CORRECT
    assert mark(read(made.indexed, FORM).latex, Key(FORM, made.whole)).verdict is Verdict.CORRECT


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mutated_sum_turns_incorrect(seed):
    random = Random(seed)
    made = formula(random)
    mutant, (point,) = mutated(made.indexed, random), sample_points(FORM, 1, seed)
    differs = evaluate(mutant, FORM, point) != evaluate(made.whole, FORM, point)
    assert (mark(mutant, Key(FORM, made.whole)).verdict is Verdict.INCORRECT) == differs


@pytest.mark.parametrize("seed", range(8))
def test_a_distribution_is_what_its_domains_say(seed):
    (point,) = sample_points(CHANCE, 1, seed)
    drawn = {name: np.array(value) for name, value in with_outcomes(CHANCE, point).items()}
    chances, deviations = drawn["chances"], drawn["X"] - point["c"]
    assert chances.min() > 0
    assert chances.sum() == pytest.approx(1)
    assert chances @ deviations == pytest.approx(0)
    assert deviations.T @ (chances[:, None] * deviations) == pytest.approx(
        point["s"] ** 2 * np.eye(point["n"])
    )
    assert chances @ deviations[:, 0] ** 3 != pytest.approx(0)
    assert chances @ (drawn["Y"] * drawn["A"]) != pytest.approx(
        (chances @ drawn["Y"]) * (chances @ drawn["A"])
    )
    assert evaluate("Cov(X_1, Y)", CHANCE, point) == pytest.approx(chances @ (deviations[:, 0] * drawn["Y"]))


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_gets_a_mark_and_a_preview_that_renders(text):
    for key in (Key(FORM, "sum_i y_i"), Key(CHANCE, "Var(Y)")):
        result = mark(text, key)
        assert result.message or result.verdict is not Verdict.INVALID
        with suppress(Unreadable):
            LatexToMathML().convert_with_local_state(read(text, key.form).latex, displaystyle=False)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("1/n sum_i y_i r_i + b", r"\frac{1}{n} \sum_{i} \left[y_{i} r_{i}\right] + b"),
        ("Σ(y_i + b)", r"\sum_{i} \left[y_{i} + b\right]"),
        ("sum(y[i], i, 1, n) b", r"\left(\sum_{i=1}^{n} \left[y_{i}\right]\right) b"),
        ("sum_i sum_{k≠i} y_k y_i", r"\sum_{i} \left[\sum_{k \ne i} \left[y_{k} y_{i}\right]\right]"),
    ],
)
def test_the_preview_draws_the_reach_of_a_sum(text, latex):
    assert read(text, FORM).latex == latex


@pytest.mark.parametrize(
    ("text", "piece"),
    [
        ("sum_i y_i - r_i", "“i” is outside its sum"),
        ("y_i", "“i” is outside any sum"),
        ("sum_i y_i w_i", "runs to n in one place, and to d in another"),
        ("sum_i b", "has no range"),
        ("sum(b)", "has no range"),
        ("X^T y ⊙ w", "Add brackets"),
        ("ybar", "not a name"),
        (r"\bar{y}", "write mean(y)"),
    ],
)
def test_a_refusal_says_what_is_wrong_with_an_index(text, piece):
    with pytest.raises(Unreadable) as refusal:
        read(text, FORM)
    assert piece in str(refusal.value)


def test_four_nested_sums_are_within_the_budget_and_nine_are_refused():
    key = Key(FORM, "sum(y)^4")
    assert mark("sum_i sum_j sum_k sum_l y_i y_j y_k y_l", key).verdict is Verdict.CORRECT
    letters = "ijklmpqst"
    result = mark("sum(y)^4 + 0" + "".join(f"sum_{i} y_{i} " for i in letters), key)
    assert (result.verdict, "to judge" in result.message) == (Verdict.INVALID, True)


@pytest.mark.parametrize(
    ("base", "without", "refused", "allowed"),
    [
        (FORM, "sum", "mean(y)", "y'y"),
        (FORM, "X", "X'y", "sum_i y_i x_i"),
        (FORM, "exp", "e^y", "σ(y)"),
        (FORM, "abs", "abs(y)", "y"),
        (CHANCE, "E", r"\mathbb{E}[Y]", "e Var(Y)"),
        (CHANCE, "var", "Var(Y)", "Cov(Y, Y)"),
        (CHANCE, "P", "Pr(A)", "E[Y]"),
    ],
)
def test_without_covers_every_spelling(base, without, refused, allowed):
    banning = Form(base.kind, base.variables, without=(without,))
    assert read(allowed, banning).latex
    with pytest.raises(Unreadable, match="without"):
        read(refused, banning)


def test_a_counterexample_gives_the_distribution_only_where_it_matters():
    assert mark("s^2", Key(CHANCE, "Var(mean(X))")).message.endswith("yours gives 4; it should be 2.")
    assert "P(" not in mark("s^2", Key(CHANCE, "Var(mean(X))")).message
    assert "P(Y = 0) = " in mark("E[Y]^2", Key(CHANCE, "E[Y^2]")).message


@pytest.mark.parametrize(
    ("y", "without", "is_shown"),
    [
        ("vector n", (), False),
        ("vector n", ("sum",), True),
        ("vector d", (), True),
        ("matrix n x n", (), True),
    ],
)
def test_matrix_algebra_is_not_hinted_for_plain_sums(y, without, is_shown):
    form = Form(Kind.EXPRESSION, {"n": "size", "d": "size", "x": "vector n", "y": y}, without=without)
    assert ("A^T" in hint(form)) == is_shown


def test_the_hint_shows_only_the_notation_that_the_part_can_use():
    assert "sum_i (…). x_i is row i of X" in hint(FORM)
    assert "E[" not in hint(FORM)
    assert "A^T" not in hint(CHANCE)
    assert "E[…], Var(…), Cov(…, …)" in hint(CHANCE)
    worked_out = Form(Kind.EXPRESSION, CHANCE.variables, without=("E", "Var", "Cov", "P"))
    assert hint(worked_out).startswith("A formula in n, c, s. Use ^ for powers")


@pytest.mark.parametrize(
    ("variables", "piece"),
    [
        ({"y": "vector n"}, "domain “size”"),
        ({"x": "rows of X", "X": "vector 3"}, "matrix variable"),
        ({"j": "index d", "d": "real"}, "domain “size”"),
        ({"X": "random(mu)"}, "random(mean, variance)"),
        ({"X": "random(mu, 1)"}, "“mu” is not"),
        ({"y": "vector 3 in event"}, "plain numbers"),
        ({"y": "one-hot vector 3 in (0, 1)"}, "cannot also"),
        ({f"X{i}": "random" for i in range(11)}, "at most"),
    ],
)
def test_a_faulty_domain_is_the_authors_fault(variables, piece):
    with pytest.raises(BadKey) as fault:
        mark("1", Key(Form(Kind.EXPRESSION, variables), "1"))
    assert piece in str(fault.value)


@pytest.mark.parametrize(
    "text",
    ["y'y" * 330, "y⊙" * 499 + "y", "1[b>0]" * 166, "y" + "/y" * 499, "sum_{" + "i," * 490 + "i} y_i"],
    ids=range(5),
)
def test_a_long_flat_answer_does_not_become_a_deep_tree(text):
    result = mark(text, Key(FORM, "n"))
    assert result.verdict is Verdict.INCORRECT or "to judge" in result.message


def test_a_sample_too_large_to_go_through_is_refused():
    with pytest.raises(BadKey, match="too many outcomes"):
        evaluate("Var(mean(X))", CHANCE, {"n": 100, "c": 0, "s": 1})


def test_a_counterexample_is_not_on_a_boundary_that_does_not_count():
    key = Key(Form(Kind.EXPRESSION, {"n": "size", "x": "vector n"}), "sum_i 1[x_i ≥ 1]")
    assert "x = (1, 2)," in mark("2 sum_i x_i", Key(key.form, "sum(x)")).message
    assert "x = (1, 2)," not in mark("2 sum_i 1[x_i > 1]", key).message
    assert "With n" in mark("2 sum_i 1[x_i > 1]", key).message
