"""Every example in the students' page is marked as the page says."""

import doctest
import re
from pathlib import Path

import pytest

import grading
from grading import Form, Key, Kind, Unreadable, mark, read

DOCS = Path(__file__).parents[2] / "docs"
SCALARS = dict.fromkeys(["a", "b", "x", "w", "w_t"], "real") | {"sigma": "positive", "n": "positive integer"}
FORMS = {
    "Numbers": Form(Kind.NUMBER, exact=True),
    "Formulas": Form(Kind.EXPRESSION, SCALARS),
    "Functions": Form(Kind.EXPRESSION, SCALARS),
    "Formulas with matrices": Form(
        Kind.EXPRESSION, {"A": "matrix 3x3", "v": "vector 3", "lambda": "positive"}
    ),
    "Sums and entries": Form(
        Kind.EXPRESSION,
        {"n": "size", "j": "index n", "A": "matrix n x n"} | dict.fromkeys("yuw", "vector n"),
    ),
    "Random variables and events": Form(Kind.EXPRESSION, {"X": "random", "A": "event", "B": "event"}),
    "Vectors and matrices": Form(Kind.MATRIX, exact=True),
    "Sets": Form(Kind.SET, exact=True),
    "Intervals": Form(Kind.INTERVAL, exact=True),
}
REFUSALS = "When the page asks you to retype"


def examples():
    """For each row of a table: its section's heading, its first cell and the code in its second."""
    for section in (DOCS / "typing-answers.md").read_text(encoding="utf-8").split("\n## ")[1:]:
        heading, *lines = section.splitlines()
        for line in lines:
            if line.startswith("| ") and "`" in line:
                first, second = line.replace(r"\|", "|").split(" | ")[:2]
                yield heading, first.removeprefix("| ").strip("`"), re.findall("`([^`]+)`", second)


@pytest.mark.parametrize(("heading", "meaning", "typed"), [row for row in examples() if row[0] != REFUSALS])
def test_each_way_of_typing_means_what_is_shown_beside_it(heading, meaning, typed):
    key = Key(FORMS[heading], meaning)
    assert {text: mark(text, key).verdict for text in typed} == dict.fromkeys(typed, "correct")


@pytest.mark.parametrize(("refused", "mended"), [row[1:] for row in examples() if row[0] == REFUSALS])
def test_each_refused_example_is_refused_and_its_mends_are_read(refused, mended):
    with pytest.raises(Unreadable):
        read(refused, FORMS["Formulas"])
    assert all(read(text, FORMS["Formulas"]).latex for text in mended)


def test_every_section_has_examples():
    assert {heading for heading, _, _ in examples()} == {*FORMS, REFUSALS}


def test_the_examples_for_programmers():
    for result in (
        doctest.testmod(grading),
        doctest.testfile(str(DOCS / "grader.md"), False, encoding="utf-8"),
    ):
        assert result.attempted
        assert not result.failed
