import pytest
from click.testing import CliRunner

from mockterm.cli import main
from questions.models import Question
from tests.support.foreign_banks import PNG_IN_BASE64, answer, category, moodle, quiz, yes_or_no

PLOT = yes_or_no(f'<img alt="A plot" src="data:image/png;base64,{PNG_IN_BASE64}">', name="Plot")
HALF = moodle("numerical", "How much?", answer(2), answer(3, 50), name="Half marks")
NOTICE = moodle("description", "Welcome.", name="Notice")


@pytest.fixture
def convert(tmp_path):
    def run(data, *options):
        (tmp_path / "export.xml").write_bytes(data)
        arguments = [str(tmp_path / "export.xml"), str(tmp_path / "bank"), *options]
        return CliRunner().invoke(main, ["convert", *arguments])

    return run


def test_it_prints_a_line_a_question_and_writes_files_that_pass(convert, tmp_path):
    result = convert(quiz(category("top/Basics"), PLOT, HALF, NOTICE))
    converted, draft, left_out = result.stdout.splitlines()
    assert result.exit_code == 0
    assert converted.startswith(f"converted Plot ({tmp_path}/bank/basics/plot-")
    assert draft.startswith("draft     Half marks")
    assert draft.endswith("In Moodle “3” earned 50%. Here it scores 0.")
    assert left_out == "left out  Notice (number 3 in the export): It is only a text, and asks nothing."
    checked = CliRunner().invoke(main, ["check", str(tmp_path / "bank"), "--variants", "1"])
    assert "2 good, 0 failed" in checked.output


@pytest.mark.parametrize("data", [quiz(NOTICE), b"Not XML", b""])
def test_it_fails_if_nothing_was_converted(convert, tmp_path, data):
    result = convert(data)
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    assert not (tmp_path / "bank").exists()


def test_it_keeps_an_edited_file_wherever_that_now_lies(convert, tmp_path):
    convert(quiz(HALF))
    [path] = tmp_path.rglob("*.md")
    original, moved = path.read_text(), path.parent / "week-1" / path.name
    moved.parent.mkdir()
    path.rename(moved).write_text(original + "My words")
    assert convert(quiz(HALF)).stdout.startswith("kept")
    assert moved.read_text().endswith("My words")
    convert(quiz(HALF), "--force")
    assert {each: each.read_text() for each in tmp_path.rglob("*.md")} == {moved: original}


def test_a_sync_skips_a_file_with_caveats(convert, tmp_path, course):
    convert(quiz(PLOT, HALF))
    result = CliRunner().invoke(main, ["sync", str(tmp_path / "bank"), "--course", course.pk, "--no-wait"])
    assert "is not published. Read its `caveats`" in result.output
    assert [question.title for question in Question.objects.filter(course=course)] == ["Plot"]
