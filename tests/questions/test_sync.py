"""`mockterm sync` and `mockterm export`."""

import pytest
from click.testing import CliRunner

from mockterm.cli import main
from questions.availability import allow_in_practice, kept_for_exams, set_withdrawn
from questions.models import Version
from questions.versions import publish
from tests.support.authoring import DOUBLING, REWORDED, WRONG_KEY, own


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "bank" / "week-1" / "doubling.md"
    path.parent.mkdir(parents=True)
    path.write_bytes(DOUBLING.replace("\n", "\r\n").encode())
    return path


@pytest.fixture
def command(course, file, tmp_path):
    def invoke(name, *options, folder="bank"):
        arguments = [name, str(tmp_path / folder), "--course", str(course.pk), *options]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return invoke


def test_a_folder_is_checked_published_and_given_back(command, course, file, tmp_path):
    assert "1 new" in command("sync", "--dry-run").output
    assert not Version.objects.exists()
    result = command("sync")
    assert result.exit_code == 0
    assert "warning: week-1/doubling.md, line 1: Too few" in result.output
    assert own(course).current.trusted
    assert "0 new, 0 changed, 1 unchanged" in command("sync").output
    command("export", folder="copy")
    assert (tmp_path / "copy/week-1/doubling.md").read_bytes() == file.read_bytes()


def test_a_failed_check_names_its_file_and_line(command, course, file):
    file.write_text(WRONG_KEY)
    result = command("sync")
    assert result.exit_code == 1
    assert "error: week-1/doubling.md, line 8: `verify` contradicts" in result.output
    assert own(course).current is None


def test_edits_from_the_browser_are_fetched_and_not_undone(command, course, file):
    command("sync", "--no-wait")
    publish(course, "doubling", REWORDED, trusted=False)
    command("export", folder="backup")
    assert "has been edited in the browser" in command("sync").output
    assert own(course).latest.source == REWORDED

    command("export")
    assert file.read_text() == REWORDED
    file.write_text(DOUBLING)
    assert command("sync", "--no-wait").exit_code == 0
    assert own(course).latest.source == DOUBLING


def test_where_both_sides_have_edits_only_force_decides(command, course, file):
    publish(course, "doubling", REWORDED, trusted=False)
    assert [command(name).exit_code for name in ("sync", "export")] == [1, 1]
    assert (file.read_text(), own(course).latest.source) == (DOUBLING, REWORDED)
    command("sync", "--force", "--no-wait")
    assert own(course).latest.source == DOUBLING


def test_the_operator_can_load_a_text_that_was_refused_for_want_of_a_sandbox(command, course):
    publish(course, "doubling", DOUBLING, trusted=False)
    Version.objects.update(problem="line 1: This system has no sandbox")
    assert command("sync").exit_code == 0
    assert own(course).current.trusted


def test_an_unknown_course_lists_the_others(command, course):
    assert f"--course {course.pk}  Machine Learning" in command("sync", "--course", "999").output


def test_exams_only_survives_an_export_and_a_sync(command, course, outsider):
    command("sync", "--exams-only", "--no-wait")
    command("export", folder="copy")
    result = command("sync", "--no-wait", "--course", str(outsider.course_id), folder="copy")
    assert "doubling is now kept for exams" in result.output
    assert kept_for_exams(outsider.course) == {"doubling"}


def test_an_export_takes_nothing_off_the_list_unasked(command, course, tmp_path):
    listed = tmp_path / "bank" / "exams-only.txt"
    listed.write_text("doubling\nnot-synced-yet\n")
    assert "lists not-synced-yet" in command("sync", "--no-wait").output
    allow_in_practice(course, "doubling")
    assert "lists doubling, which students may practise" in command("export").output
    assert "doubling" in listed.read_text()
    command("export", "--force")
    assert listed.read_text() == "not-synced-yet\n"


def test_a_sync_does_not_undo_a_withdrawal(command, course, file):
    command("sync", "--no-wait")
    set_withdrawn(course, "doubling", True)
    assert command("sync").exit_code == 0
    file.write_text(REWORDED)
    assert "has been withdrawn in the browser" in command("sync").output
    assert own(course).is_withdrawn
