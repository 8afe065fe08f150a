import pytest

from questions.format.problem import Problem
from questions.markup import render_markdown
from tests.support.templates import drawn, template


def with_prompt(text):
    """`text` starts on line 10."""
    return template(text=f"First, $y$.\n{text}\n## answer\nGo.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"Let $c(w) = <<a>> w^{2} / 2, for \(w > 0\).", "`$` is never closed"),
        ("Let $x = 1, and $y$ be 2.", "`$` is never closed"),
        ("Let $x be large.\n\nSo is y$.", "`$` is never closed"),
        ("Find $2x + 1.", "`$` is never closed"),
        ("Find $<<a>> w^2.", "`$` is never closed"),
        ("Find $1 - p.", "`$` is never closed"),
        ("Find $ x + 1.", "`$` is never closed"),
        ("Find x^2$ now.", "`$` is never closed"),
        ("Find $x $ now.", "`$` is never closed"),
        ("Find $$x.", "`$$` is never closed"),
        (r"Find \(x.", r"`\(` is never closed"),
        (r"Find \[x.", r"`\[` is never closed"),
        ("![A curve](a curve.png)", "image is not there"),
        ("![A curve](https://example.org/curve.png)", "image is not there"),
        ("![A curve][curve]", "image is not there"),
        (r"Find \(\frac{1}\).", "Bad LaTeX"),
        ("A bell\a.", "control character"),
        (r"<<'$\beta$'>>", r"`\beta` became a control character"),
    ],
)
def test_what_would_show_broken_is_an_error_on_its_line(text, message):
    with pytest.raises(Problem) as caught:
        drawn(with_prompt(text))
    assert message in caught.value.message
    assert caught.value.line == 10


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $10",
        "$5-$10, or $2.50/hour, or $3k a year",
        "$5 + $10 = $15",
        "5$ or 10$",
        "5 $ and 10 $",
        "$ 5 and $ 10",
        "Cost ($), in $ per hour or in $ per day",
        "US$5 or US$6",
        "All in US$.",
        r"\$x and `$y` and `![a](b.png)`",
    ],
)
def test_money_and_code_are_no_maths(text):
    assert render_markdown(drawn(with_prompt(text)).prompt).count("<math") == 1


@pytest.mark.parametrize("text", [r"\(<<a>>x\)", r"\[<<a>>x\]", "$ <<a>>x $", "$9 (\\(<<a>>x\\))"])
def test_placeholders_are_fitted_between_any_delimiters(text):
    html = render_markdown(drawn(with_prompt(text), a=1).prompt)
    assert html.count("<math") == 2
    assert "<mn>" not in html


@pytest.mark.parametrize("command", ["frac12", "times", "beta", "nu", "rho", "alpha", "vec x", "neq", "top"])
def test_latex_in_a_plain_python_string_is_an_error_on_its_line(command):
    code = f'answer = number(\n    a,\n    mistake(-a, "See $x \\{command}$.") if a < 0 else None,\n)'
    with pytest.raises(Problem, match="became a control character") as caught:
        drawn(template(code))
    assert caught.value.line == 9


@pytest.mark.parametrize("command", ["beta", "nu", "theta", "epsilon"])
def test_latex_in_double_quotes_in_the_settings_is_an_error(command):
    source = template("answer = number(1)", "## answer\n$<<a>>$", a=f'["\\{command}"]')
    with pytest.raises(Problem, match=f"{command}` became a control character"):
        drawn(source)


def test_a_line_break_in_a_string_is_no_lost_command():
    code = 'note = "One.\\nTwo.\\nnew" + """\nand\nu = 1"""\nanswer = number(a)'
    assert drawn(template(code, "<<note>>\n## answer\nGo.")).prompt == "One.\nTwo.\nnew\nand\nu = 1"
