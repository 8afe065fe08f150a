import pytest

from questions.checking.report import check_question
from tests.support.templates import template

TYPED = "## answer\nAbout <<a>>.\n## Solution\nSo."


def typed(key, found):
    return f"answer = number({key})\nverify = lambda a: {{'answer': {found}}}"


def choices(right, *wrong):
    items = "".join(f"- [ ] {text}\n" for text in wrong)
    return f"## answer\nAbout <<a>>.\n- [x] {right}\n{items}## Solution\nSo."


def warnings(source):
    report = check_question(source, 30, trusted=True)
    assert report.errors == []
    return " ".join(problem.message for problem in report.warnings)


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (template(typed("a", "a"), TYPED, a="[1, 2, 3]"), "Too few distinct variants: only 3"),
        (template(typed("a", "a")), "no `## Solution`"),
        (template(typed("Min(a, 50)", "min(a, 50)"), TYPED), "constant guess wins too often: `50`"),
        (template("answer = choice(shuffle=False)", choices("<<a>>", "<<a + 1>>")), "choice number 1"),
        (template("answer = choice()", choices("Yes", "No")), "choosing “Yes”"),
        (template("answer = choice()", choices("Just about <<a>>", "0", "-1")), "is longer"),
        (template("answer = choice()", choices("<<a>>", "Just about 0", "Just about -1")), "is shorter"),
    ],
)
def test_a_way_to_score_without_the_mathematics_is_reported(source, warning):
    assert warning in warnings(source)


def test_a_fair_question_has_no_warning():
    assert warnings(template("answer = choice()", choices("<<a>>", "<<a + 1>>", "<<a + 2>>"))) == ""


@pytest.mark.parametrize(
    ("part", "found", "is_ignored"),
    [
        ("expression(a * x / 7, tolerance=0.02)", "lambda x: a * x / 7", True),
        ("vector([a * x / 7, 1], tolerance=0.02)", "lambda x: [a * x / 7, 1]", True),
        ("fill_in([['Slope'], [blank(a * x / 7, tolerance=0.02)]])", "[lambda x: a * x / 7]", True),
        ("number(a / 7, tolerance=0.02, exact=True)", "a / 7", True),
        ("number(a / 7, tolerance=0.02)", "a / 7", False),
        ("relation(x > a / 7, tolerance=0.02)", "lambda x: x > a / 7", False),
    ],
)
def test_a_tolerance_that_does_nothing_is_reported(part, found, is_ignored):
    code = f"x = variable('x')\nanswer = {part}\nverify = lambda a: {{'answer': {found}}}"
    report = check_question(template(code, TYPED), 1, trusted=True)
    assert report.errors == []
    assert any("has no effect" in each.message for each in report.warnings) == is_ignored
