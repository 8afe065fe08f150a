import re
from pathlib import Path

import pytest

from grading import Kind
from questions.checking.report import check_question
from questions.format.files import BUILT_IN_BANK, question_files
from questions.format.template import read_template
from tests.support.templates import drawn

DOCS = Path(__file__).parents[2] / "docs"


def examples(page):
    return re.findall(r"````markdown\n(.*?)````", (DOCS / page).read_text(), re.DOTALL)


[FIRST] = examples("first-question.md")
REFERENCE = examples("questions.md") + examples("kinds.md")
MORE_KINDS = examples("more-kinds.md")


@pytest.mark.parametrize(
    "source",
    [FIRST, *examples("sums-and-chance.md"), *REFERENCE],
    ids=lambda source: read_template(source).title,
)
def test_each_example_passes_its_checks(source):
    report = check_question(source, 20, trusted=True)
    assert (report.errors, report.warnings, len(report.variants)) == ([], [], 20)


def test_the_reference_has_an_example_of_every_kind():
    kinds = {part.kind for source in REFERENCE + MORE_KINDS for part in drawn(source, verify=True).parts}
    assert kinds == {*Kind, "written"}


def test_the_spoilt_key_of_the_guide_is_caught():
    [problem] = check_question(FIRST.replace("** n,", "** (n - 1),"), trusted=True).errors
    assert problem.line == 9
    assert "contradicts the key of `none`" in problem.message


def test_the_list_of_questions_is_the_bank():
    questions = (DOCS / "bank.md").read_text().partition("## Questions")[2]
    assert sorted(re.findall("`(.+?)`", questions)) == sorted(p.stem for p in question_files(BUILT_IN_BANK))
