"""LaTeX that would crash or hang the converter is refused, wherever it comes from."""

import pytest

from exams.definition.edits import create_exam, save_exam
from exams.sitting.attempts import start_attempt
from grading import Form, Kind
from questions.echo import echo
from questions.format.problem import Problem
from questions.markup import render_markdown, render_maths
from questions.nesting import TooComplex
from tests.support.authoring import DOUBLING, url
from tests.support.bank import QUIZ

BRACES = "{" * 8000 + "x" + "}" * 8000
TOO_DEEP = {
    "braces": BRACES,
    "braces that only a comment closes": "{%}\n" * 8000,
    "fences": r"\left(" * 2000 + "x" + r"\right)" * 2000,
    "matrices": r"\begin{matrix}" * 2000 + r"\end{matrix}" * 2000,
    "roots without braces": r"\sqrt" * 8000 + " x",
    "indices of roots": r"\sqrt[" * 2000 + "x" + "]x" * 2000,
    "denominators": r"\frac{a}" * 8000 + "x",
    "switches": r"\displaystyle x \\" * 2000,
    "functions": r"\sin" * 8000,
    "groups of another sort": r"{\begingroup}" * 2000,
}
UNCLOSED = [
    "(",
    r"\ulcorner ",
    "{(}",
    "[",
    r"\{",
    r"\langle ",
    "⟨",
    r"\bigl|",
    r"\lvert ",
    "(x^)",
    r"(\sqrt[3])",
    r"(\text{)}",
]
DEFINITIONS = [r"\newcommand{\a}{\sqrt{\a}}\a", r"\def\a#1{\a{#1#1}}\a x", r"\let\a\sqrt"]
ORDINARY = {
    "a large matrix": r"\begin{bmatrix}"
    + r" \\ ".join([" & ".join([r"\frac{1}{2}"] * 40)] * 40)
    + r"\end{bmatrix}",
    "a continued fraction": r"\frac{1}{1 + " * 50 + "x" + "}" * 50,
    "many symbols": r"\alpha \cdot " * 1000 + "x",
    "many brackets": r"(\hat{y}) + \bigl(\sqrt[3]{x}\bigr) + \lVert w \rVert + \{a\} + \left[x^2\right) + "
    * 40,
    "half-open intervals": r"[0, 1) \cup (1, 2] \cup " * 40 + "[3, 4[",
    "brackets closed in other rows": r"\begin{aligned}" + r"a &= (b \\ &+ c) \\" * 40 + r"\end{aligned}",
}


@pytest.mark.parametrize("name", TOO_DEEP)
def test_deep_nesting_is_refused(name):
    with pytest.raises(TooComplex, match="more than 600 groups and commands"):
        render_maths(TOO_DEEP[name])


@pytest.mark.parametrize("opening", UNCLOSED)
def test_many_unclosed_brackets_are_refused(opening):
    with pytest.raises(TooComplex, match="More than 10 brackets are never closed"):
        render_maths(opening * 15 + "x")


@pytest.mark.parametrize("latex", DEFINITIONS)
def test_a_formula_cannot_define_commands(latex):
    with pytest.raises(TooComplex, match="cannot define commands"):
        render_maths(latex)


@pytest.mark.parametrize("name", ORDINARY)
def test_a_formula_that_is_only_long_is_rendered(name):
    assert render_maths(ORDINARY[name]).startswith("<math>")


@pytest.mark.parametrize("delimiters", ["${}$", "$ {} $", "$${}$$", r"\({}\)", r"\[{}\]"])
def test_it_is_refused_between_any_delimiters(delimiters):
    with pytest.raises(TooComplex):
        render_markdown(delimiters.format(BRACES))


@pytest.mark.parametrize("opening", [r"\[", r"\(", "!["])
def test_a_text_of_nothing_but_openings_is_text(opening):
    assert render_markdown(opening * 5000) == f"<p>{opening.lstrip(chr(92)) * 5000}</p>"


@pytest.mark.parametrize("text", ["π" * 999, "1/2+" * 249 + "1", "√2" * 499, "√(" * 20 + "2" + ")" * 20])
def test_a_students_longest_answers_are_not_refused_for_their_latex(text, caplog):
    echo(Form(Kind.NUMBER), text)
    assert not caplog.records


def with_deep_sheet():
    return QUIZ.partition("formula_sheet")[0] + f"formula_sheet: $a^2$ and ${BRACES}$\n"


def test_a_formula_sheet_is_refused_at_its_line(exam):
    with pytest.raises(Problem, match=r"line 6: Bad LaTeX in the formula sheet.*600 groups"):
        create_exam(exam.course, with_deep_sheet())


def test_a_sheet_that_is_already_stored_still_opens(exam, student, client_of):
    exam.source = with_deep_sheet()
    exam.save()
    page = client_of(student).get(start_attempt(student, exam).get_absolute_url()).text
    assert f"</math> and <code>{BRACES}</code>" in page


def test_staff_are_told_of_a_stored_sheet_and_can_still_edit_the_rest(exam, instructor, client_of):
    exam.source = with_deep_sheet().replace(BRACES, r"\newcommand{\w}{w} \w")
    exam.save()
    page = client_of(instructor).get(exam.get_absolute_url()).text
    assert "as plain LaTeX, since it cannot be typeset. A formula cannot define commands." in page

    exam = save_exam(exam, exam.source + "attempts: 3\n", exam.revision)
    assert exam.spec.attempts == 3
    with pytest.raises(Problem, match=r"line 6: Bad LaTeX in the formula sheet.*cannot define"):
        save_exam(exam, exam.source.replace("a^2", "b^2"), exam.revision)


def test_a_question_is_refused_at_its_line(author, course):
    source = DOUBLING.replace("Double it.", f"${BRACES}$")
    page = author.post(url("preview_draft", course, "doubling"), {"source": source}).text
    assert 'data-line="17"' in page
    assert "more than 600 groups" in page
