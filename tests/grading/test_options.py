"""The options of a form that change what counts as the same answer."""

import pytest

from grading import BadKey, Form, Key, Kind, hint, is_stricter, mark, read

VERDICTS = {"+": "correct", "-": "incorrect", "?": "invalid"}
NORMAL = {"x": "real", "mu": "real", "sigma": "positive"}
LOG_DENSITY = "-ln(2 pi sigma^2)/2 - (x - mu)^2/(2 sigma^2)"

IN_MU = Key(Form(Kind.EXPRESSION, NORMAL, up_to_constant=("mu",)), LOG_DENSITY)
IN_BOTH = Key(Form(Kind.EXPRESSION, NORMAL, up_to_constant=("mu", "sigma")), LOG_DENSITY)
IN_W = Key(Form(Kind.EXPRESSION, {"w": "vector 3", "y": "vector 3"}, up_to_constant=("w",)), "||w - y||^2")
UPHILL = Key(Form(Kind.DIRECTION, positive_multiples=True), "[2, -1]")
HALF_OPEN = Key(Form(Kind.INTERVAL, brackets_count=True), "(0, 2/3]")
HALF_LINE = Key(Form(Kind.INTERVAL, brackets_count=True), "[3, inf]")
NEAR_ZERO = Key(Form(Kind.NUMBER, absolute_tolerance="0.01"), "0")
NEAR_1000 = Key(Form(Kind.NUMBER, absolute_tolerance="0.5"), "1000")
INFINITE = Key(Form(Kind.NUMBER, may_be_infinite=True), "oo")
FINITE = Key(Form(Kind.NUMBER, may_be_infinite=True), "3")


@pytest.mark.parametrize(
    ("key", "cases"),
    [
        (IN_MU, "+ -(x-mu)^2/(2sigma^2) :: + (2x mu - mu^2)/(2sigma^2) :: + -(x-mu)^2/(2σ²) + exp(x) + C"),
        (IN_MU, "+ -(x-mu)^2/(2sigma^2) + const. :: - -(x-mu)^2 :: - (x-mu)^2/(2sigma^2) :: - 0 :: ? C"),
        (IN_MU, "- -(x-mu)^2/(2sigma^2) + max(0, mu - 500) :: - -(x-mu)^2/(2sigma^2) + ln(x)"),
        (IN_MU, "- -(x-mu)^2/(2sigma^2) + mu/10^20 :: - -(x-mu)^2/(2sigma^2) + sign(mu)"),
        (IN_BOTH, "+ -ln(sigma) - (x-mu)^2/(2sigma^2) :: - -(x-mu)^2/(2sigma^2)"),
        (IN_W, "+ w^T w - 2 y^T w :: - w^T w - y^T w :: - w - y"),
        (UPHILL, "+ 4, -2 :: + [1, -0.5]^T :: - -2, 1 :: - 0, 0 :: - 2, 1 :: ? ±[2, -1]"),
        (
            HALF_OPEN,
            "+ (0, 0.667] :: + ]0, 2/3] :: + 0 < x <= 2/3 :: + 2/3 ≥ η > 0 :: + x \\in \\left(0, 2/3\\right]",
        ),
        (HALF_OPEN, "- [0, 2/3] :: - (0, 2/3) :: - 0 <= x < 2/3 :: - (0, 1] :: ? 0, 2/3 :: ? 1/3 ± 1/3"),
        (HALF_OPEN, "? (0), (2/3) :: ? (0, 2/3] = [0, 0.667] :: + (0, 2/3] ≈ (0, 0.667]"),
        (HALF_LINE, "+ [3, ∞) :: + t >= 3 :: + 3 ≤ t :: + at least 3 :: - t > 3 :: - (3, inf)"),
        (NEAR_ZERO, "+ 0.01 :: + -1/200 :: + 0 :: - 0.0101 :: + sqrt(2)^2 - 2.01"),
        (NEAR_1000, "+ 1000.5 :: - 1001 :: - 999.4"),
        (
            INFINITE,
            "+ inf :: + ∞ :: + +\\infty :: + d = infinity :: + Infinite :: - -inf :: - 1e100 :: ? inf - 1",
        ),
        (FINITE, "+ 3 :: - inf :: - -∞ :: ? 3 = inf"),
    ],
)
def test_what_earns_the_mark(key, cases):
    for case in cases.split(" :: "):
        verdict, answer = VERDICTS[case[0]], case[2:]
        assert mark(answer, key).verdict == verdict, case
        if verdict != "invalid":
            assert mark(read(answer, key.form).latex, key).verdict == verdict, case


@pytest.mark.parametrize(
    ("key", "answer", "told", "hinted"),
    [
        (IN_MU, "(x-mu)^2/(2sigma^2)", "wrong sign", "terms that do not depend on mu"),
        (IN_BOTH, "-(x-mu)^2/(2sigma^2)", "the difference depends on σ.", "mu or sigma"),
        (UPHILL, "-2, 1", "opposite way", "any positive multiple"),
        (HALF_OPEN, "[0, 2/3]", "which of them belong", "The kind of bracket counts"),
        (NEAR_1000, "-1000", "wrong sign", "Be within ±0.5."),
        (FINITE, "inf", "", "or inf for infinity"),
    ],
)
def test_the_hint_and_the_feedback_speak_of_the_option(key, answer, told, hinted):
    assert told in mark(answer, key).message
    assert hinted in hint(key.form)


@pytest.mark.parametrize(
    "form",
    [
        Form(Kind.NUMBER, up_to_constant=("x",)),
        Form(Kind.EXPRESSION, {"x": "real"}, up_to_constant=("y",)),
        Form(Kind.NUMBER, brackets_count=True),
        Form(Kind.NUMBER, absolute_tolerance="5%"),
        Form(Kind.NUMBER, absolute_tolerance="0"),
        Form(Kind.NUMBER, exact=True, absolute_tolerance="1"),
    ],
)
def test_an_option_that_makes_no_sense_is_the_authors_fault(form):
    with pytest.raises(BadKey):
        mark("1", Key(form, "1"))


def test_a_regrade_can_tell_that_an_option_asks_for_more():
    assert is_stricter(UPHILL.form, Form(Kind.DIRECTION))
    assert is_stricter(IN_BOTH.form, IN_MU.form)
    assert is_stricter(Form(Kind.EXPRESSION, NORMAL), IN_MU.form)
    assert not is_stricter(IN_MU.form, IN_BOTH.form)
    assert not is_stricter(IN_MU.form, Form(Kind.EXPRESSION, NORMAL))
