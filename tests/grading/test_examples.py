import pytest
from math_core import LatexToMathML

from grading import BadKey, Form, Key, Kind, Mistake, Verdict, hint, mark, read


def example(names, reference, *conditions, **options):
    return Key(Form(Kind.EXAMPLE, names=tuple(names.split()), **options), reference, conditions=conditions)


AND = example("w1 w2 b", "1, 1, -1.5", "b < 0", "w1 + b < 0", "w2 + b < 0", "w1 + w2 + b > 0")


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("2, 2, -3", "correct"),
        ("(2, 2, -3)", "correct"),
        ("[2; 2; -3]", "correct"),
        ("2,2,-3", "correct"),
        ("b = -3, w2 = 2, w1 = 2", "correct"),
        ("w₁ = 2, w₂ = 2 and b = −3.", "correct"),
        ("$w_1 = \\sqrt{2}, w_2 = 1, b = -\\pi/2$", "correct"),
        ("w1 = w2 = 2, b = -3", "correct"),
        ("(b, w1, w2) = (-3, 2, 2)", "correct"),
        ("{w1 = 2, w2 = 2, b = -3}", "correct"),
        ("w1 = 2/3 = 0.667\nw2 = 2/3\nb = -1", "correct"),
        ("1e-30, 1e-30, -1.5e-30", "correct"),
        ("1, 1, -1", "incorrect"),
        ("1, 1, -2", "incorrect"),
        ("sqrt(2), sqrt(2), -sqrt(8)", "incorrect"),
        ("0, 0, 0", "incorrect"),
        ("2, 2", "invalid"),
        ("2, 2, -3, 4", "invalid"),
        ("2 2 -3", "invalid"),
        ("w1 = 2, w2 = 2", "invalid"),
        ("w1 = 2, 2, -3", "invalid"),
        ("w1 = 2, w1 = 2, b = -3", "invalid"),
        ("w1 = 2, w2 = 2, b = -3, c = 1", "invalid"),
        ("w1 >= 2, w2 >= 2, b >= -3", "invalid"),
        ("w1 = 2, w2 = w1, b = -3", "invalid"),
        ("2, 2, -1/0", "invalid"),
        ("2, 2, -inf", "invalid"),
        ("1,5; 2; -3", "invalid"),
        ("2, , -3", "invalid"),
    ],
)
def test_any_example_that_meets_the_conditions_is_right(answer, verdict):
    assert mark(answer, AND).verdict == verdict
    if verdict != "invalid":
        preview = read(answer, AND.form).latex
        LatexToMathML().convert_with_local_state(preview, displaystyle=False)
        assert mark(preview, AND).verdict == verdict


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("w = (2, -1)", "correct"),
        ("w = [2; -1]^T", "correct"),
        ("w = (-1, 2)", "incorrect"),
        ("w = 2", "invalid"),
        ("w", "invalid"),
        ("w1 = (2, -1)", "invalid"),
        ("v = (2, -1)", "invalid"),
    ],
)
def test_the_entries_of_a_vector_may_come_under_its_name(answer, verdict):
    assert mark(answer, example("w1 w2", "4, -2", "w1 + 2 w2 = 0")).verdict == verdict


@pytest.mark.parametrize(
    ("condition", "answer", "is_right"),
    [
        ("a^2 = 2", "-sqrt(2)", True),
        ("a^2 = 2", "1.4142135623730951", False),
        ("a^2 ≠ 2", "sqrt(2)", False),
        ("a != 2", "2 + 10^-500", True),
        ("exp(a) = 3", "ln(3)", True),
        ("sin(a) >= 0", "pi", True),
        ("sin(a) > 0", "pi", False),
        ("exp(-a) > 0", "5000", True),
        ("1/a > 0 or a < 1", "0", True),
        ("1/a ≠ 5", "0", False),
        ("ln(a) < 1", "-1", False),
        ("1 < a <= 2", "2", True),
    ],
)
def test_a_condition_holds_exactly_and_fails_where_undefined(condition, answer, is_right):
    reference = next(text for text in ("1.5", "sqrt(2)", "ln(3)") if _is_a_key(example("a", text, condition)))
    assert mark(answer, example("a", reference, condition)).verdict == (
        "correct" if is_right else "incorrect"
    )


def _is_a_key(key):
    try:
        return bool(mark("", key))
    except BadKey:
        return False


def test_feedback_names_the_first_condition_that_fails():
    result = mark("1, 3, -2", AND)
    assert result.slip == "condition"
    assert "w2 + b < 0. With your values, the left side is 1 and the right 0." in result.message


def test_a_domain_is_a_condition_that_the_hint_states():
    key = example("k", "3", "k > 2", variables={"k": "positive integer"})
    assert [mark(text, key).score for text in ("4", "4.5")] == [1, 0]
    assert "k: positive integer" in hint(key.form)


def test_a_declared_mistake_is_explained():
    key = Key(
        AND.form, AND.reference, (Mistake("or", "1, 1, -1/2", "That is OR."),), conditions=AND.conditions
    )
    assert mark("1, 1, -0.5", key).mistake == "or"


def test_an_example_that_cannot_be_told_from_the_boundary_is_not_marked_wrong():
    key = example("a", "1", "1/(1 + exp(-a)) < 1")
    assert mark("10^5", key).verdict is Verdict.INVALID


@pytest.mark.parametrize(
    "key",
    [example("a", "1", "a > 2"), example("a", "1"), example("", "1", "1 < 2"), example("a", "1", "b > 0")],
)
def test_a_faulty_example_is_the_authors_fault(key):
    with pytest.raises(BadKey):
        mark("", key)


def test_the_hint_names_each_domain_once_and_warns_of_rounding_only_where_it_can_happen():
    labels = Form(Kind.EXAMPLE, dict.fromkeys("ab", "{-1, 1}"), names=("a", "b"))
    assert hint(labels).endswith("each with its name. Keep to a, b: {-1, 1}.")
    assert hint(Form(Kind.EXAMPLE, names=("a", "b"))).endswith("1/3 is not 0.333.")
