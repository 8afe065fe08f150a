import pytest

from questions.checking.report import check_question
from tests.support.templates import template

TEXT = "## answer\nAbout <<a>>.\n## Solution\nSo."


def errors(key, found, count=5, setup=""):
    code = f"{setup}\nanswer = {key}\ndef verify(rng, a):\n    return {{'answer': {found}}}"
    report = check_question(template(code, TEXT, a="{from: 100, to: 999}"), count, trusted=True)
    return " ".join(problem.message for problem in report.errors)


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("number(a / 3)", "a / 3", "a / 3 * 1.002"),
        ("number(a)", "estimate(rng.normal(a, 10, 999))", "estimate(rng.normal(a + 5, 10, 999))"),
        ("integer(a * 10**4)", "a * 1e4", "a * 1e4 + 1"),
        ("expression(a * variable('x') ** 2)", "lambda x: a * x * x", "lambda x: a * x * x + 0.1"),
        ("matrix([[a, 1], [2, 3]])", "[[a, 1], [2, 3]]", "[[a, 2], [1, 3]]"),
        ("vector([a, 1])", "[a, 1]", "[a, 1, 0]"),
        ("direction([a, 1])", "[-2 * a, -2]", "[a, -1]"),
        ("set_of([a, 1])", "[1, a]", "[2, a]"),
        ("interval([1, a])", "[1, a]", "[0, a]"),
    ],
)
def test_verify_confirms_a_right_key_and_contradicts_a_wrong_one(key, right, wrong):
    assert errors(key, right) == ""
    assert "`verify` contradicts the key of `answer`" in errors(key, wrong)


def test_a_bias_too_small_for_one_variant_shows_across_many():
    slightly_off = "estimate(rng.normal(a + 1.2, 10, 100))"  # by 1.2 standard errors
    assert errors("number(a)", slightly_off, count=1) == ""
    assert "fall to one side" in errors("number(a)", slightly_off, count=50)


@pytest.mark.parametrize(
    ("key", "noise", "missed"),
    [
        ("number(a)", "a", "10% too large"),
        ("number(a)", "30 * a", "of the wrong sign"),
        ("number(a, mistake(1.01 * a, 'Close.', 'near miss'))", "a / 10", "the mistake `near miss`"),
    ],
)
def test_a_check_that_would_pass_a_spoilt_key_has_no_teeth(key, noise, missed):
    found = errors(key, f"estimate(rng.normal(a, {noise}, 50))")
    assert "too weak" in found
    assert missed in found


@pytest.mark.parametrize(
    ("code", "text", "cause"),
    [
        ("answer = number(a)", TEXT, "has no check"),
        ("answer = choice()", "## answer\n- [<<a > 0>>] up\n- [<<a < 0>>] down", "has no check"),
        ("answer = number(a)\nverify = lambda answer: {'answer': answer}", TEXT, "may not take the part"),
        ("answer = number(a)\nverify = lambda: {'answer': np.nan}", TEXT, "no finite value"),
        (
            "answer = choice()\nverify = lambda: {'answer': [False, True]}",
            "## answer\n- [<<a > 0>>] up\n- [<<a < 0>>] down",
            "contradicts",
        ),
    ],
)
def test_a_computed_part_cannot_go_unchecked(code, text, cause):
    [problem] = check_question(template(code, text), 1, trusted=True).errors
    assert cause in problem.message
