"""A fault in a file is named by its own line, in words that are meant for its author."""

import re

import pytest

from questions.format.problem import Problem
from tests.support.templates import drawn, template


def problem_in(source, **options):
    with pytest.raises(Problem) as caught:
        drawn(source, **options)
    return caught.value


def line_of(source, text):
    return source[: source.index(text)].count("\n") + 1


@pytest.mark.parametrize("fault", ["<<oops>>", "$<<oops>>$", r"$\oops$", r"\oops", "\x07oops"])
def test_prose_may_stand_on_both_sides_of_the_code(fault):
    source = template(text=f"After.\n\nThen {fault}\n## answer\nGo.")
    source = source.replace("```python", "Before, <<a>>.\n```python")
    assert problem_in(source).line == line_of(source, "oops")


@pytest.mark.parametrize(
    "row", [r"y &= \oops", r"y &= \frac{oops}{2", r"y &= \left( oops", "y &= oops}", "y &= <<oops>>"]
)
def test_a_fault_inside_a_block_of_maths(row):
    rows = [r"\begin{aligned}", r"α &= 1 + <<-a>> \\", rf"{row} \\", r"z &= \frac{1}{2}", r"\end{aligned}"]
    source = template(text="\n".join(["## answer", "Go.", "$$", *rows, "$$"]))
    problem = problem_in(source)
    assert problem.line == line_of(source, "oops")
    assert "oops" in problem.message


def test_a_line_of_maths_may_start_with_any_letter():
    assert "u = 2" in drawn(template(text="## answer\n$$\nu = 2\n$$")).parts[0].prompt


def test_text_that_code_made_is_blamed_on_its_placeholder():
    source = template('answer = number(a)\nwords = "One.\\n\\n\\n$x^^2$"', "## answer\n<<words>>\n\n\nMore.")
    assert problem_in(source).line == line_of(source, "<<words>>")


@pytest.mark.parametrize("title", ['"Open', "'Bayes"])
@pytest.mark.parametrize("later", ["[1, 2]", """["x", 'y']""", '[1] # it\'s "one"'])
def test_an_unclosed_quote_in_the_title(title, later):
    problem = problem_in(template(a=later).replace("title: Test", f"title: {title}"))
    assert (problem.line, "never closed" in problem.message) == (2, True)


def test_a_contradicted_formula_gives_the_point_where_it_is_wrong():
    code = """x, y = variable("x"), variable("y")
answer = expression(x + y)
verify = lambda: {"answer": %s}"""
    listed = code % "[at(3, x=1, y=2), at(10, x=2, y=5)]"
    assert "at x = 2, y = 5: the key is 7, but it found 10." in str(problem_in(template(listed), verify=True))

    message = problem_in(template(code % "lambda x, y: x - y"), verify=True).message
    found = re.search(r"at x = (\S+), y = (\S+): the key is (\S+), but it found (\S+)\.", message)
    x, y, key, value = map(float, found.groups())
    assert (key, value) == pytest.approx((x + y, x - y), abs=1e-3)


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("answer = number(a * x)", "declare an expression()"),
        ("answer = expression(a * x, using=[])", "list it in any `using`"),
        ("answer = number(a / 0)", "division by zero"),
        ("answer = number(oo)", "It is infinite"),
        ("answer = number(a > 1)", "choice()"),
        ("answer = number(sqrt(2), without='sqrt')", "`without` forbids"),
        ("answer = number(sin(zeta(3)))", "cannot work out `zeta(3)`"),
        ("answer = interval([1, 2, 3])", "its two ends"),
        ("answer = matrix(ones(20, 20))", "that a student may type"),
        ("answer = expression(x, mistake(sin(x), 'No.'), without='sin')", "`without` forbids"),
        ("answer = number(Pow(10, 10**9, evaluate=False))", "and tell a student:"),
        ("y = variable('y', '(0, top)')", "must be a number"),
        ("y = variable('y', (0, 1))", "write the domain in quotes"),
    ],
)
def test_an_author_is_not_spoken_to_as_a_student(code, advice):
    problem = problem_in(template(f"x = variable('x')\n{code}"))
    assert problem.line == 8
    assert advice in problem.message


def test_a_key_that_cannot_follow_through_is_blamed_on_its_part():
    problem = problem_in(template("b = number(2)\nanswer = number(zeta(b))", "## b\nOne.\n## answer\nTwo."))
    assert (problem.line, "value(b)" in problem.message) == (8, True)
