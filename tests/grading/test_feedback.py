import pytest

from grading import SLIPS, Form, Key, Kind, Misstep, Mistake, Verdict, mark

SPREAD = {"sigma": "positive", "n": "positive integer"}
SQUARES = {"A": "matrix 2x2", "B": "matrix 2x2"}
DATA = {"n": "size", "x": "vector n"}
SQUARE = {"d": "size", "A": "matrix d x d", "w": "vector d", "j": "index d"}
RANDOM = {"X": "random", "Y": "random"}
EVENTS = {"A": "event", "B": "event"}

DIAGNOSED = [
    ("expression", DATA, "mean(x)", "sum_i x_i", "missing_size"),
    ("expression", DATA, "sum(x) x", "mean(x) x", "extra_size"),
    ("expression", DATA, "x'x/(n-1)", "mean(x^2)", "wrong_size"),
    ("expression", DATA, "mean(x)", "2 mean(x)", "factor"),
    ("expression", SQUARE, "sum_k A_jk w_k", "sum_i A_ij w_i", "wrong_index"),
    ("expression", SQUARE, "sum_k A_jk w_k", "sum_k A_jk w_j", "wrong_index"),
    ("expression", SQUARE, "sum_k A_jk w_k", "w_j", "missing_variable"),
    ("expression", RANDOM, "Var(X + Y)", "Var(X) + Var(Y)", "dropped_covariance"),
    ("expression", RANDOM, "E[XY]", "E[X] E[Y]", "assumed_independence"),
    ("expression", EVENTS, "P(A or B)", "P(A) + P(B)", "counted_twice"),
    ("number", {}, "-1/3", "0.333", "sign"),
    ("number", {}, "11/122", "11.09", "reciprocal"),
    ("number", {}, "0.2", "0.8", "complement"),
    ("number", {}, "11/122", "9.02", "percent"),
    ("number", {}, "35", "0.35", "percent"),
    ("number", {}, "sqrt(7)", "7", "squared"),
    ("number", {}, "7", "2.65", "square_root"),
    ("number", {}, "sqrt(log(40)/200)", "0.0895", "log_base"),
    ("integer", {}, "ceil(50*log(40))", "81", "log_base"),
    ("number", {}, "3.689", "log10(40)", "log_base"),
    ("number", {}, "3.689", r"\log_{10} 40", "log_base"),
    ("number", {}, "2*exp(-2)", "0.135", "factor"),
    ("number", {}, "1/3", "0.33", "rounding"),
    ("number", {}, "11/122", "0.0912", "rounding"),
    ("integer", {}, "185", "184", "off_by_one"),
    ("integer", {}, "185", "184.44", "not_whole"),
    ("expression", SPREAD, "sigma^2/n", "-σ²/n", "sign"),
    ("expression", SPREAD, "sigma^2/n", "n/σ²", "reciprocal"),
    ("expression", SPREAD, "sigma/sqrt(n)", "σ²/n", "squared"),
    ("expression", SPREAD, "sigma^2/n", "σ/√n", "square_root"),
    ("expression", SPREAD, "sigma^2/n", "pi σ²/n", "factor"),
    ("expression", SPREAD, "log(2*n)", "ln(n)", "term"),
    ("expression", SPREAD, "sigma*log(n)", "σ log10(n)", "log_base"),
    ("expression", SPREAD, "sigma/3+n", "0.333σ+n", "rounded_constant"),
    ("expression", SPREAD, "sigma^2/n", "σ²", "missing_variable"),
    ("expression", SQUARES, "A*B", "B'A'", "transposed"),
    ("expression", SQUARES, "2*A*B", "AB", "factor"),
    ("expression", SQUARES, "A*B", "A", "missing_variable"),
    ("matrix", {}, "[[1, 2], [3, 4]]", "[1 3; 2 4]", "transposed"),
    ("matrix", {}, "[[1, 2], [3, 4]]", "[-2 1; 1.5 -0.5]", "reciprocal"),
    ("matrix", {}, "[1, 2]", "[1, 2, 3]", "shape"),
    ("interval", {}, "[1, 2]", "[2, 1]", "reversed"),
    ("number", {}, "256", "255", "another_whole"),
    ("interval", {}, "[38.5, 41.5]", "40 ± 1.65", "width"),
    ("set", {}, "{1, 5}", "5", "missing_member"),
    ("set", {}, "{1, 5}", "0, 1, 5", "extra_member"),
    ("relation", SPREAD, "sigma > 2", "sigma < 2", "reversed_inequality"),
    ("relation", SPREAD, "sigma > 2", "sigma >= 2", "boundary"),
    ("relation", SPREAD, "sigma > 2", "sigma = 2", "wrong_relation"),
]


@pytest.mark.parametrize(("kind", "variables", "reference", "answer", "slip"), DIAGNOSED)
def test_the_slip_is_named(kind, variables, reference, answer, slip):
    result = mark(answer, Key(Form(Kind(kind), variables), reference))
    assert (result.verdict, result.slip) == (Verdict.INCORRECT, slip)


def test_every_slip_that_staff_may_rank_can_occur():
    with_options = [
        ("2.01", Key(Form(Kind.NUMBER), "2.004", missteps=(Misstep((2.01,), "No."),))),
        ("(1, 2)", Key(Form(Kind.INTERVAL, brackets_count=True), "[1, 2]")),
        ("-1, -2", Key(Form(Kind.DIRECTION, positive_multiples=True), "[1, 2]")),
        ("n", Key(Form(Kind.EXPRESSION, SPREAD, up_to_constant=("n",)), "n^2")),
        ("0", Key(Form(Kind.EXAMPLE, names=("a",)), "1", conditions=("a > 0",))),
    ]
    derived = {mark(answer, key).slip for answer, key in with_options}
    assert {*derived, *(case[-1] for case in DIAGNOSED)} == set(SLIPS)


@pytest.mark.parametrize(
    ("kind", "variables", "reference", "answer"),
    [
        ("number", {}, "11/122", "0.37"),
        ("number", {}, "11/122", "0"),
        ("number", {}, "9", "10"),
        ("number", {}, "0.48", "1/2"),  # close, but not rounded
        ("number", {}, "7", "-6"),  # 1 - p, but 7 is no probability
        ("integer", {}, "3", "4"),
        ("expression", SPREAD, "sigma^2/n", "σ²/(n+1)"),
        ("expression", SPREAD, "sigma+n-n", "σ^3"),  # n is in the key, but does not matter
        ("expression", {"x": "real"}, "abs(x)", "-x"),  # the wrong sign for some x only
        ("expression", SQUARES, "A*B", "BA"),
        ("expression", DATA, "mean(x)", "sum(x)/2"),
        ("expression", RANDOM, "Var(X - Y)", "Var(X) - Var(Y)"),  # wrong for independent variables too
    ],
)
def test_nothing_is_guessed(kind, variables, reference, answer):
    result = mark(answer, Key(Form(Kind(kind), variables), reference))
    assert (result.verdict, result.slip) == (Verdict.INCORRECT, None)


@pytest.mark.parametrize(
    ("variables", "reference", "answer", "message"),
    [
        (SPREAD, "sigma^2/n^2", "σ²/(2n-2)", "At n = 2, σ = 1 yours gives 1/2; it should be 1/4."),
        ({"x": "real"}, "log(x^2)", "2ln x", "At x = -1 yours has no value; it should be 0."),
        ({"x": "positive"}, "min(x, 50)", "min(x, 60)", "At x = 180 yours gives 60; it should be 50."),
        (DATA, "mean(x)", "sum(x)/3", "With n = 2, x = (1, 2), yours gives 1; it should be 3/2."),
        (DATA, "x^2", "x + 2", "With n = 2, x = (1, 2), yours gives (3, 4); it should be (1, 4)."),
        (
            DATA,
            "x'x/(n-1)",
            "mean(x^2)",
            "You have n where it should be n − 1. With n = 2, x = (1, 2), yours gives 5/2; it should be 5.",
        ),
        (
            DATA,
            "sqrt(x'x/n)",
            "sqrt(x'x/(n-1))",
            "You have n − 1 where it should be n. "
            "With n = 2, x = (1, 2), yours gives 2.236; it should be 1.581.",
        ),
    ],
)
def test_a_wrong_formula_gets_a_counterexample(variables, reference, answer, message):
    assert mark(answer, Key(Form(Kind.EXPRESSION, variables), reference)).message == message


def test_the_authors_explanation_comes_before_a_diagnosis_and_is_left_untouched():
    mistake = Mistake("added", "1/3", "You *added* the step $g/h$.")
    result = mark("0.333", Key(Form(Kind.NUMBER), "-1/3", (mistake,)))
    assert (result.mistake, result.message, result.slip) == ("added", mistake.explanation, None)


def test_a_mistake_that_equals_the_key_does_not_cost_the_mark():
    result = mark("4", Key(Form(Kind.NUMBER), "2^2", (Mistake("doubled", "2*2", "Square it."),)))
    assert (result.verdict, result.mistake) == (Verdict.CORRECT, None)
