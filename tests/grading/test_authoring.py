import math

import pytest

from grading import BadKey, Form, Key, Kind, Mistake, evaluate, mark, sample_points

X = {"x": "real"}


@pytest.mark.parametrize(
    ("form", "reference", "answer", "verdict"),
    [
        (Form(Kind.NUMBER, exact=True), "1/3", "0.3333333333333333333", "incorrect"),
        (Form(Kind.NUMBER, exact=True), "sqrt(8)", "2√2", "correct"),
        (Form(Kind.SET, exact=True), "{1/3, 1}", "0.333, 1", "incorrect"),
        (Form(Kind.NUMBER, tolerance="5%"), "100", "105", "correct"),
        (Form(Kind.NUMBER, tolerance="0.05"), "100", "105.01", "incorrect"),
        (Form(Kind.NUMBER, tolerance="1e-6"), "100", "100.001", "incorrect"),
        (Form(Kind.INTEGER, tolerance="1%"), "1000", "1010", "correct"),
        (Form(Kind.EXPRESSION, X, tolerance="5%"), "x", "1.01x", "incorrect"),
        (Form(Kind.INTEGER, without=("binomial", "factorial")), "120", "C(10,3)", "invalid"),
        (Form(Kind.INTEGER, without=("factorial",)), "120", "5!", "invalid"),
        (Form(Kind.INTEGER, without=("factorial",)), "120", "gamma(6)", "invalid"),
        (Form(Kind.INTEGER, without=("factorial",)), "factorial(5)", "120", "correct"),
        (Form(Kind.EXPRESSION, X, without=("ln",)), "x", "log2(2^x)", "invalid"),
        (Form(Kind.EXPRESSION, X, without=("exp",)), "x", "ln(e^x)", "invalid"),
        (Form(Kind.EXPRESSION, {"x": "real", "y": "real"}, without=("y",)), "x", "x+y-y", "invalid"),
        (Form(Kind.MATRIX, without=("inv",)), "[[1, -1], [0, 1]]", "[1 1; 0 1]^-1", "invalid"),
        (Form(Kind.MATRIX, without=("inv",)), "[[1, -1], [0, 1]]", "[1 1; 0 1]^(0-1)", "invalid"),
        (Form(Kind.MATRIX, without=("inv",)), "[[1, 0], [0, 1/2]]", "[1 0; 0 2^-1]", "correct"),
    ],
)
def test_an_author_can_tighten_or_loosen_a_part(form, reference, answer, verdict):
    assert mark(answer, Key(form, reference)).verdict == verdict


@pytest.mark.parametrize("answer", ["1", "", "(("])
@pytest.mark.parametrize(
    "key",
    [
        Key(Form(Kind.NUMBER), "1/0"),
        Key(Form(Kind.NUMBER), ""),
        Key(Form(Kind.NUMBER), "x"),
        Key(Form(Kind.NUMBER), "9^9^9^9"),
        Key(Form(Kind.NUMBER), "1", carried="2*b", uses=("a",)),
        Key(Form(Kind.NUMBER, tolerance="loose"), "1"),
        Key(Form(Kind.NUMBER, tolerance="100%"), "1"),
        Key(Form(Kind.NUMBER, tolerance="1e999999999"), "1"),
        Key(Form(Kind.INTEGER), "5/2"),
        Key(Form(Kind.DIRECTION), "[0, 0]"),
        Key(Form(Kind.INTERVAL), "[2, 1]"),
        Key(Form("essay"), "1"),
        Key(Form(Kind.EXPRESSION, X), "sqrt(-1-x^2)"),
        Key(Form(Kind.EXPRESSION, X), "(1-sqrt(2)^2)!"),
        Key(Form(Kind.EXPRESSION, {"x": "complex"}), "x"),
        Key(Form(Kind.EXPRESSION, {"x": "(1, 0)"}), "x"),
        Key(Form(Kind.EXPRESSION, {"x": "integer (0, 1)"}), "x"),
        Key(Form(Kind.EXPRESSION, {"x": "matrix 500x500"}), "x"),
        Key(Form(Kind.EXPRESSION, {"2x": "real"}), "1"),
        Key(Form(Kind.EXPRESSION, {"X": "matrix 5x3"}), "X*X"),
    ],
)
def test_a_faulty_key_is_reported_whatever_was_typed(key, answer):
    with pytest.raises(BadKey):
        mark(answer, key)


@pytest.mark.parametrize(
    ("kind", "reference", "expected"),
    [
        ("number", "2*exp(-2)", pytest.approx(2 * math.exp(-2), rel=1e-15)),
        ("number", "(exp(1e-70)-1)*1e70", pytest.approx(1, rel=1e-15)),
        ("number", "sin(pi)", 0),
        ("matrix", "[1, 1/2]", [1, 0.5]),
        ("matrix", "[[1, 2], [3, 4]]", [[1, 2], [3, 4]]),
        ("matrix", "[[1, 2]]", [[1, 2]]),
        ("set", "{3}", [3]),
        ("set", "{}", []),
        ("interval", "[0, inf)", [0, math.inf]),
    ],
)
def test_a_key_can_be_had_as_floats(kind, reference, expected):
    assert evaluate(reference, Form(Kind(kind))) == expected


def test_a_formula_is_evaluated_at_the_point_given():
    form = Form(Kind.EXPRESSION, {"A": "matrix 2x2", "v": "vector 2", "c": "real"})
    point = {"A": [[1, 2], [3, 4]], "v": [1, -1], "c": 2}
    assert evaluate("A*v/c", form, point) == [-0.5, -0.5]
    assert evaluate("v^T*v", form, point) == 2
    for faulty in ({**point, "c": 0}, {**point, "v": [1]}, {"c": 2}):
        with pytest.raises(BadKey):
            evaluate("A*v/c", form, faulty)


def test_sample_points_are_seeded_moderate_and_inside_their_domains():
    form = Form(Kind.EXPRESSION, {"n": "positive integer", "p": "(0, 1)", "x": "real", "X": "matrix 3x2"})
    points = sample_points(form, 50, seed=1)
    assert points == sample_points(form, 50, seed=1) != sample_points(form, 50, seed=2)
    assert all(type(p["n"]) is int and 1 <= p["n"] < 20 and 0.1 <= p["p"] <= 0.9 for p in points)
    assert -3 <= min(p["x"] for p in points) < 0 < max(p["x"] for p in points) <= 3
    assert [len(row) for row in points[0]["X"]] == [2, 2, 2]


def test_an_unreadable_mistake_is_the_authors_fault_and_does_not_hold_up_a_right_answer():
    key = Key(Form(Kind.NUMBER), "1", (Mistake("broken", "1+", "…"),))
    assert mark("1", key).verdict == "correct"
    with pytest.raises(BadKey, match="broken"):
        mark("2", key)
