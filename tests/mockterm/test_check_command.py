import re

import pytest
from click.testing import CliRunner

from mockterm.cli import main
from tests.support.bank import QUESTIONS
from tests.support.templates import template

CHECKED = "answer = number(a)\nverify = lambda a: {'answer': a}"
BROKEN = {
    "no-settings": ("What is 2 + 2?", 1, "starts with its settings"),
    "yaml": (template(a="[1, 2"), 4, "Bad YAML"),
    "unclosed-block": (template().replace("\n```\n", "\n"), 6, "never closed"),
    "syntax": (template("b = 1\nanswer = number(a +)"), 8, "Bad Python"),
    "exception": (template("def f():\n    return [][0]\nanswer = number(f())"), 8, "IndexError"),
    "exit": (template("raise SystemExit"), 7, "SystemExit"),
    "latex": (template(CHECKED, "## answer\nGo.\n$\\frak{a$"), 12, "Bad LaTeX"),
    "stray-latex": (template(CHECKED, "## answer\nFind \\alpha."), 11, "outside `$...$`"),
    "heading": (template(CHECKED, "## answer\nGo.\n## other\nGo."), 12, "`## other` has no part"),
    "unasked": (template("answer = number(a)\nother = number(a)"), 8, "never asked"),
    "placeholder": (template(CHECKED, "## answer\nGo.\n$x +\n<<b>>$"), 13, "Unknown name `b`"),
    "endless-text": (template("t = '<<t>>'\nanswer = number(a)", "## answer\n$<<t>>$"), 11, "Recursion"),
    "require": (template("b = 1\nrequire(a < 0)\nanswer = number(a)"), 8, "`require` did not hold"),
    "loop": (template("b = 1\nwhile True: b += 1"), 8, "endless loop"),
    "wrong-key": (template(CHECKED.replace("number(a)", "number(-a)")), 7, "contradicts the key"),
}


def check(*arguments):
    return CliRunner().invoke(main, ["check", *map(str, arguments)])


@pytest.fixture(scope="module")
def broken_bank(tmp_path_factory):
    bank = tmp_path_factory.mktemp("bank")
    for name, (source, _, _) in BROKEN.items():
        (bank / f"{name}.md").write_text(source)
    (bank / "z-good.md").write_text(QUESTIONS["two-suppliers"], newline="\r\n")
    return bank, check(bank, "--variants", 3)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_template_gets_file_line_and_cause(broken_bank, name):
    (bank, result), (_, line, cause) = broken_bank, BROKEN[name]
    [report] = [text for text in result.output.splitlines() if f"{bank / name}.md:" in text]
    assert f".md:{line}: error: " in report
    assert cause in report


def test_the_rest_of_a_broken_bank_is_still_checked(broken_bank):
    _, result = broken_bank
    assert "ok   z-good (3 variants)" in result.output
    assert f"1 good, {len(BROKEN)} failed" in result.output
    assert result.exit_code == 1


def test_the_example_question_passes_with_the_defaults(tmp_path):
    (tmp_path / "two-suppliers.md").write_text(QUESTIONS["two-suppliers"])
    result = check(tmp_path / "two-suppliers.md")
    assert re.fullmatch(
        r"ok   two-suppliers \(50 variants\)\n"
        r"     faulty: of \d+ draws, slips cost \d+ and rounding \d+\.\n"
        r"     from_a: of \d+ draws, slips cost \d+ and rounding \d+\.\n"
        r"Questions: 1 good, 0 failed. Warnings: 0.\n",
        result.output,
    )
    assert result.exit_code == 0


def test_two_files_cannot_share_an_id(tmp_path):
    (tmp_path / "more").mkdir()
    for path in tmp_path / "same.md", tmp_path / "more" / "same.md":
        path.write_text(template(CHECKED))
    assert check(tmp_path).output.count("has the id `same`") == 2


def test_an_empty_folder_is_not_a_pass(tmp_path):
    result = check(tmp_path)
    assert (result.exit_code, "no question files" in result.output) == (1, True)
