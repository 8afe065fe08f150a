from dataclasses import replace

import pytest

from grading import BadKey, Form, Key, Kind, mark, trace_working

STEP = Key(Form(Kind.NUMBER), "2.2")
COUNT = Key(Form(Kind.INTEGER), "185")
SLOPE = Key(Form(Kind.EXPRESSION, dict.fromkeys("wxy", "real")), "2 (w x - y) x")
LOG = Key(Form(Kind.EXPRESSION, {"p": "(0, 1)", "n": "positive"}, up_to_constant=("p",)), "n ln(p) + ln(n)")
SPREAD = Key(Form(Kind.NUMBER, working_variables={"X": "random(1, 4)", "Y": "= 2X + 1"}), "36")
MEAN = Key(
    Form(
        Kind.EXPRESSION,
        {"n": "size", "sigma": "positive", "X": "sample(n, 0, sigma^2)"},
        without=("Var",),
    ),
    "sigma^2/n",
)


def traced(key, answer, working):
    return trace_working(working.replace(" ⏎ ", "\n"), "part", {"part": key}, {"part": answer})


@pytest.mark.parametrize(
    ("key", "answer", "working", "line"),
    [
        (STEP, "2.2", "one step ⏎ 3 - 0.1*8 ⏎ = 2.2", None),
        (STEP, "2.4", "3 - 0.1*8 ⏎  ⏎ a remark ⏎ = 3 - 0.6", 4),
        (STEP, "2.2", "3 - 0.1*8 = 3 - 0.6 = 2.2", 1),
        (STEP, "2.2", "w &= 3 - 0.1 \\cdot 8 \\\\ ⏎ &\\approx 2.3", 2),
        (STEP, "2.2", "3 - 0.8 = ⏎ 3 - 0.6 = 2.4", 2),
        (STEP, "2.2", "3 - 0.8 ⏎ = 3 - 0.6 = 2.4", 2),
        (STEP, "2.2", "≈ 2.21", None),
        (STEP, "", "3 + 0.8", 1),
        (STEP, "3 +", "3 - 0.8", None),
        # Numbered lines
        (STEP, "2.2", "1. gradient is 8 ⏎ 2. step ⏎ 3. sqrt(4.84) ⏎ (4) 3 - 0.8 ⏎ 5. -0.8 + 3", None),
        (STEP, "2.4", "1) 3 - 0.1*8 ⏎ Step 2: = 3 - 0.6", 2),
        (STEP, "2.2", "2. * 1.1 ⏎ (2) (1.1) ⏎ (3) - 0.8", None),
        # Side calculations
        (STEP, "2.2", "2*(3 + 1) = 8 ⏎ ln(40) = 3.689 ⏎ 1/3 ≈ 0.33 ⏎ 3 - 0.8", None),
        (STEP, "2.2", "eta = 0.1 ⏎ g = 2*(3 + 1) ⏎ = 8 ⏎ w = 3 - 0.8", None),
        (STEP, "2.4", "2*(3 + 1) = 6 ⏎ 3 - 0.6", 1),
        (STEP, "3.8", "3 + 0.8 = 3.8", 1),
        (STEP, "3.8", "w = 3 + 0.8", 1),
        (STEP, "2.2", "w = 3 + 0.8 ⏎ = 2.2", 1),
        (STEP, "2.2", "2*4 = 8 ⏎ = 9", 2),
        (STEP, "2.2", "2*4", 1),
        # Lines that cannot be read
        (STEP, "2.2", "1/0 ⏎ 3 - (1 ⏎ w ≥ 0 ⏎ = ⏎ 5 = five ⏎ <b>3</b> ⏎ 2 => 3", None),
        (STEP, "2.2", "2.2 ⏎ " * 20 + "7", None),
        (Key(Form(Kind.NUMBER, may_be_infinite=True), "inf"), "inf", "1/2 ⏎ = inf", 1),
        (MEAN, "0", "(1/n^2) 10^-900^sum_i Var(X_i)", 1),
        (COUNT, "185", "ln(40)/0.02 ⏎ ≈ 184.4 ⏎ 185", None),
        (COUNT, "184", "n ≥ ln(40)/0.02 ⏎ ≈ 184.4 ⏎ 184", 3),
        (SLOPE, "2wx^2 - 2xy", "d/dw (wx - y)^2 = 2(wx - y)x ⏎ = 2wx^2 - 2xy", None),
        (SLOPE, "2wx^2 - 2xy", "(wx - y)^2 = w^2x^2 - 2wxy + y^2 ⏎ 2wx^2 - 2xy", None),
        (SLOPE, "2wx^2 - 2xy", "y = 2(wx - y)x", 1),
        (LOG, "n ln(p)", "ln(n p^n) ⏎ = n ln(p) + C", None),
        (LOG, "ln(p)", "ln(n p^n) ⏎ = ln(p)", 2),
        (MEAN, "sigma^2/n", "Var(mean(X)) ⏎ " + "= (1/n^2) sum_i Var(X_i) ⏎ " * 18 + "= sigma^2", 20),
        (SPREAD, "36", "Var(X) = 4 ⏎ Var(X + Y) = Var(3X) ⏎ = 9 Var(X) ≈ 36.1", None),
        (SPREAD, "36", "E[(X + Y)^2] - E[X + Y]^2 ⏎ = Var(X) + Var(Y) + 2Cov(X, Y)", None),
        (SPREAD, "36", "E[X^3] ⏎ P(X > 1) ⏎ X", None),
        (SPREAD, "36", "E[(X + Y)^2]", 1),
    ],
)
def test_the_first_wrong_line_is_found(key, answer, working, line):
    assert traced(key, answer, working).wrong_line == line


@pytest.mark.parametrize(
    ("key", "answer", "working", "message"),
    [
        (SPREAD, "20", "Var(X + 2X) ⏎ = Var(X) + Var(2X)", "Line 1 is right. Line 2 drops the covariance."),
        (
            SPREAD,
            "12",
            "Var(3X) ⏎ = 3 Var(X)",
            "out of a variance without squaring it. It comes to 12, not 36.",
        ),
        (SLOPE, "0", "2x(wx - y) ⏎ = 2wx^2 - y", "Line 2 multiplies only the first term."),
        (STEP, "-2.2", "0.8 - 3", "The working starts wrongly, in line 1. It has the wrong sign."),
        (STEP, "2.4", "3 - 0.8 = 2.4", "Line 1 starts right. A later step in it does not follow."),
        (LOG, "0", "ln(n p^n) ⏎ -n ln(p)", "Line 2 has the wrong sign."),
        (STEP, "2.2", "3 - 0.8", "Every line that could be checked is right."),
        (STEP, "7", "3 - 0.8", "right as far as line 1."),
        (STEP, "2.2", "I guessed", "No line of the working could be checked."),
    ],
)
def test_the_message_tells_a_wrong_start_from_a_wrong_step(key, answer, working, message):
    assert message in traced(key, answer, working).message


def test_working_is_compared_with_the_carried_key_only_if_that_earned_the_mark():
    keys = {"a": STEP, "b": Key(Form(Kind.NUMBER), "4.4", carried="2*a", uses=("a",))}
    assert trace_working("2*3\n= 6", "b", keys, {"a": "3", "b": "6"}).wrong_line is None
    assert trace_working("2*2.2\n= 6", "b", keys, {"a": "3", "b": "6"}).wrong_line == 1
    assert trace_working("2*3\n= 5", "b", keys, {"a": "3", "b": "5"}).wrong_line == 1


def test_the_working_cannot_be_used_to_work_out_another_part():
    assert traced(SPREAD, "1", "Var(Y)").message == "The working starts wrongly, in line 1."
    assert traced(SPREAD, "1", "Var(X + Y) ⏎ = Var(Y)").message.endswith("Line 2 does not follow from it.")


def test_the_variables_of_the_working_do_not_reach_the_answer():
    assert [mark(text, SPREAD).verdict for text in ("36.1", "Var(X + Y)")] == ["correct", "invalid"]


def test_heavy_working_is_given_up():
    key = Key(Form(Kind.EXPRESSION, {"x": "real"}), "x")
    line = "x" + " + sin(x)^2 + cos(x)^2 - 1" * 36
    assert "too much to check" in traced(key, "x", "\n".join([line] * 20)).message


@pytest.mark.parametrize(
    "form", [Form(Kind.SET), replace(SPREAD.form, working_variables={"Y": "= 2Z"})], ids=["a set", "no Z"]
)
def test_working_that_cannot_be_taken_is_the_authors_fault(form):
    with pytest.raises(BadKey):
        traced(Key(form, "36"), "36", "36")
