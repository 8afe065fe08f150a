import pytest

from grading import BadKey, Form, Key, Kind, Verdict, mark, mark_question

NUMBER = Form(Kind.NUMBER)
BAYES = {
    "faulty": Key(NUMBER, "0.05"),
    "from_a": Key(NUMBER, "0.6", carried="0.03/faulty", uses=("faulty",)),
}
NEWTON = {  # on w^2 + exp(w), from w = 1
    "gradient": Key(NUMBER, "2+exp(1)"),
    "curvature": Key(NUMBER, "2+exp(1)"),
    "w1": Key(NUMBER, "0", carried="1-gradient/curvature", uses=("gradient", "curvature")),
    "w2": Key(NUMBER, "-1/3", carried="w1-(2*w1+exp(w1))/(2+exp(w1))", uses=("w1",)),
}
MSE = {
    "bias": Key(NUMBER, "-1"),
    "variance": Key(NUMBER, "4/9"),
    "mse": Key(NUMBER, "13/9", carried="bias^2+variance", uses=("bias", "variance")),
}


def outcomes(keys, *answers):
    marks = mark_question(keys, dict(zip(keys, answers, strict=True))).values()
    return " ".join("carried" if result.carried else result.verdict for result in marks)


@pytest.mark.parametrize(
    ("keys", "answers", "expected"),
    [
        (BAYES, ("0.05", "0.6"), "correct correct"),
        (BAYES, ("0.08", "0.375"), "incorrect carried"),
        (BAYES, ("0.08", "0.6"), "incorrect correct"),
        (BAYES, ("0.08", "0.4"), "incorrect incorrect"),
        (BAYES, ("", "0.375"), "blank incorrect"),
        (BAYES, ("0.08+", "0.375"), "invalid incorrect"),
        (BAYES, ("0.08", ""), "incorrect blank"),
        # Right but rounded, where the later part magnifies the rounding.
        (NEWTON, ("4.7", "4.72", "0.00424", "-1/3"), "correct correct carried correct"),
        (NEWTON, ("3", "2+e", "0.364", "-0.266"), "incorrect correct carried carried"),
        (NEWTON, ("2+e", "2+e", "2", "0.787"), "correct correct incorrect carried"),
        # A blank stands for its true value, and carries nothing itself.
        (MSE, ("2", "", "40/9"), "incorrect blank carried"),
        (NEWTON, ("3", "2+e", "", "-0.266"), "incorrect correct blank incorrect"),
    ],
)
def test_a_later_part_is_marked_on_the_students_own_values(keys, answers, expected):
    assert outcomes(keys, *answers) == expected


@pytest.mark.parametrize(
    ("keys", "answers"),
    [
        (BAYES, ("0", "0")),
        (BAYES, ("1", "0.03")),  # nothing left to divide
        (BAYES, ("0.03", "1")),
        (BAYES, ("sqrt(0.03)", "sqrt(0.03)")),
        (MSE, ("0", "0", "0")),
        (MSE, ("0", "7", "7")),
        (MSE, ("1", "1", "2")),
        (MSE, ("0.0001", "4/9", "0.444")),
        (NEWTON, ("5", "1e9", "0.9999", "")),
    ],
)
def test_trivial_answers_earn_nothing(keys, answers):
    assert "carried" not in outcomes(keys, *answers)


def test_a_chain_may_go_on_from_the_unrounded_value():
    keys = {
        "a": Key(NUMBER, "2"),
        "b": Key(NUMBER, "2/3", carried="a/3", uses=("a",)),
        "c": Key(NUMBER, "exp(20/3)", carried="exp(10*b)", uses=("b",)),
    }
    assert outcomes(keys, "4", "1.33", "exp(40/3)") == "incorrect carried carried"
    assert outcomes(keys, "4", "1.33", "exp(13.3)") == "incorrect carried carried"
    assert outcomes(keys, "4", "1.33", "exp(13.4)") == "incorrect carried incorrect"


@pytest.mark.parametrize(
    ("form", "reference", "carried", "answer"),
    [
        (Form(Kind.INTEGER), "20", "ceil(10*mse_mean)", "15"),
        (Form(Kind.EXPRESSION, {"m": "real"}), "2*m", "mse_mean*m", "m√2"),
        (Form(Kind.MATRIX), "[2, 4]", "[mse_mean, 2*mse_mean]", "1.41, 2.83"),
        (Form(Kind.DIRECTION), "[2, 1]", "[mse_mean, 1]", "[2, √2]"),
        (Form(Kind.SET), "{2, -2}", "{mse_mean, -mse_mean}", "±1.41"),
        (Form(Kind.INTERVAL), "[3, 7]", "[5-mse_mean, 5+mse_mean]", "5 ± 1.414"),
    ],
)
def test_every_computed_kind_can_be_carried_into(form, reference, carried, answer):
    key = Key(form, reference, carried=carried, uses=("mse_mean",))
    result = mark(answer, key, earlier={"mse_mean": "sqrt(2)"})
    assert (result.verdict, result.score, result.carried) == (Verdict.CORRECT, 1, True)
    assert "earlier answer" in result.message
    assert mark(answer, key).verdict is Verdict.INCORRECT


def test_a_part_cannot_use_one_that_comes_later():
    with pytest.raises(BadKey, match="faulty"):
        mark_question(dict(reversed(BAYES.items())), {})
