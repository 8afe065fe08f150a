from fractions import Fraction
from random import Random

import pytest

from questions.format.files import decode_source, question_files
from questions.format.parameters import as_fraction
from questions.format.problem import Problem
from questions.format.template import read_template
from tests.support.bank import QUESTIONS
from tests.support.templates import template

ACCENTED = QUESTIONS["two-suppliers"].replace("a factory's", "a café’s")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "  \r\n"])
def test_a_file_saved_on_windows_reads_the_same(encoding, newline):
    saved = ACCENTED.replace("\n", newline).encode(encoding)
    assert read_template(decode_source(saved)) == read_template(ACCENTED)


@pytest.mark.parametrize(
    ("data", "cause"), [(b"PK\3\4\0\0\0", "not a text file"), (b"x" * 100_001, "100 kB")]
)
def test_what_cannot_be_a_question_is_refused(data, cause):
    with pytest.raises(Problem, match=cause):
        decode_source(data)


def test_a_file_pasted_from_a_web_page_reads_the_same():
    assert read_template(ACCENTED.replace(" ", "\N{NO-BREAK SPACE}")) == read_template(ACCENTED)


def values_of(text):
    parameter = read_template(template(a=text)).parameters["a"]
    values = [parameter.draw(Random(seed)) for seed in range(60)]
    return {value if as_fraction(value) is None else as_fraction(value) for value in values}


def test_numbers_are_exact_and_words_stay_text():
    assert values_of("[1e-3, 1/3, −2, no, null]") == {Fraction(1, 1000), Fraction(1, 3), -2, "no", "null"}


def test_a_range_holds_both_ends_and_not_its_exceptions():
    tenths = {Fraction(n, 10) for n in (-1, 1, 2, 3)}
    assert values_of("{from: -0.1, to: 0.3, step: 0.1, except: [0]}") == tenths


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{from: 5, to: 1}", "run upwards"),
        ("{from: 0.1, to: 0.9}", "needs a `step`"),
        ("{from: 1, to: 1, except: [1]}", "leaves nothing"),
        ("{from: 1, to: 9, stp: 2}", "Did you mean `step`"),
        ("{from: one, to: 9}", "not `one`"),
        ("\t[1]", "Use spaces"),
        ("`a`", "backtick"),
        ("[]", "something in it"),
        ("[&x 1, *x]", "aliases"),
        ("[" * 30 + "]" * 30, "nested"),
    ],
)
def test_a_bad_parameter_gets_its_line_and_cause(text, cause):
    with pytest.raises(Problem, match=cause) as caught:
        read_template(template(a=text))
    assert caught.value.line == 4


def test_a_heading_inside_a_code_fence_is_not_a_part():
    assert list(read_template(template(text="```\n## comment\n```\n## answer\nGo.")).sections) == ["answer"]


def test_a_bank_has_subfolders_but_no_readme_or_hidden_files(tmp_path):
    for name in "a.md", "deep/B.MD", "README.md", ".git/c.md", "._a.md", "notes.txt":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [path.name for path in question_files(tmp_path)] == ["a.md", "B.MD"]
