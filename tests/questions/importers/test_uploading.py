from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from mockterm.next_term.copies import copy_course
from questions import preview_turns, uploads
from questions.availability import kept_for_exams, set_withdrawn
from questions.models import Draft, Question, Version
from questions.preview_turns import turn_of, turn_to_upload
from questions.versions import publish_edit
from tests.support.authoring import DOUBLING, url, work, zipped
from tests.support.foreign_banks import PNG_IN_BASE64, answer, moodle, quiz, yes_or_no

PICTURE = f'<img alt="A plot" src="data:image/png;base64,{PNG_IN_BASE64}">'
HALF = moodle("multichoice", PICTURE, answer("a"), answer("b", 50), name="Half marks")
BANK = quiz(yes_or_no(name="Plain <b>"), HALF, moodle("stack", "?", name="A plug-in"))


@pytest.fixture
def send(author, course):
    def post(data=BANK, *others, **fields):
        files = [SimpleUploadedFile("bank.xml", data), *others]
        return author.post(url("upload", course), {"files": files, **fields})

    return post


@pytest.fixture
def upload(send):
    """Looks at the plan, agrees to it, and returns its summary."""

    def agree(data=BANK, **fields):
        plan = send(data, **fields).context["plan"]
        assert "HX-Redirect" in send(data, agreed=plan.digest, **fields)
        return plan.summary

    return agree


def test_the_plan_says_what_becomes_of_each_question(send):
    page = send().text
    for words in (
        "1 new, 0 changed, 0 unchanged, 1 draft",
        "Plain &lt;b&gt;",
        "“b” earned 50%",
        "“stack” has no",
    ):
        assert words in page
    assert not Version.objects.exists()


def test_a_question_with_a_caveat_waits_as_a_draft_with_its_image(upload, author, course, instructor):
    upload(exams_only="on")
    draft = Draft.objects.get(author=instructor.user)
    assert [question.title for question in Question.objects.all()] == ["Plain <b>"]
    author.post(url("edit", course, draft.slug), {"source": draft.source, "base": 0})
    work()
    assert Question.objects.dealable().count() == 2
    assert draft.slug in kept_for_exams(course)
    assert upload() == "0 new, 0 changed, 2 unchanged"
    assert not Draft.objects.exists()


def test_a_second_import_changes_nothing(upload):
    upload()
    before = list(Draft.objects.values()), list(Version.objects.values())
    assert upload() == "0 new, 0 changed, 2 unchanged"
    assert (list(Draft.objects.values()), list(Version.objects.values())) == before


def test_the_drafts_can_be_published_at_once(upload, send):
    upload()
    assert "Something changed" in send(agreed=send().context["plan"].digest, publish_drafts="on").text
    assert upload(publish_drafts="on") == "1 new, 0 changed, 1 unchanged"
    assert (Question.objects.count(), Draft.objects.count()) == (2, 0)


def test_a_correction_at_home_makes_a_version(upload):
    upload()
    assert upload(BANK.replace(b"Is it so?", b"Is it thus?")) == "0 new, 1 changed, 1 unchanged"


def test_edits_made_here_stay_unless_the_uploader_says_otherwise(upload, send, course, instructor):
    upload()
    version = Version.objects.get()
    edited = version.source.replace("Is it so?", "Is it thus?")
    publish_edit(course, version.question.slug, edited, base=1, author=instructor.user)
    Draft.objects.update(source="My own words")

    assert "<del>My own words" in send().text
    assert upload(exams_only="on") == "0 new, 0 changed, 0 unchanged, 2 kept as edited here"
    assert course.reservations.count() == 2
    assert (Question.objects.get().latest.source, Draft.objects.get().source) == (edited, "My own words")

    seen = send(replace_edits="on").context["plan"].digest
    Draft.objects.update(source="Newer words")
    assert "Something changed" in send(replace_edits="on", agreed=seen).text
    assert upload(replace_edits="on") == "0 new, 1 changed, 0 unchanged, 1 draft"
    assert Question.objects.get().latest.source == version.source
    assert "Half marks" in Draft.objects.get().source


def test_a_withdrawal_and_a_copy_of_the_course_outlast_a_second_import(upload, author, course, instructor):
    upload()
    set_withdrawn(course, Question.objects.get().slug, True)
    assert upload() == "0 new, 0 changed, 2 unchanged"
    assert Question.objects.get().is_withdrawn
    copy = copy_course(instructor, "Next term", timedelta(0), with_staff=False)
    page = author.post(url("upload", copy), {"files": SimpleUploadedFile("bank.xml", BANK)})
    assert page.context["plan"].summary == "0 new, 0 changed, 2 unchanged"


def test_a_download_of_converted_files_comes_back_unchanged(upload, author, course):
    upload(publish_drafts="on")
    download = SimpleUploadedFile("bank.zip", author.get(url("download_bank", course)).getvalue())
    plan = author.post(url("upload", course), {"files": download}).context["plan"]
    assert plan.summary == "0 new, 0 changed, 2 unchanged"
    assert sum(len(file.images) for file in plan.bank.files) == 1


def test_an_export_is_converted_once_from_its_plan_to_its_import(upload, send, monkeypatch):
    monkeypatch.setattr(uploads, "read_exports", reader := Mock(wraps=uploads.read_exports))
    send(BANK.replace(b"Plain", b"Other"))
    assert "Plain" in send().text
    upload(publish_drafts="on")
    assert reader.call_count == 2


def test_a_colleague_s_import_makes_a_plan_stale(upload, send, course, member, client_of):
    colleague, address = client_of(member("colleague", role="instructor")), url("upload", course)
    seen = colleague.post(address, {"files": SimpleUploadedFile("bank.xml", BANK)}).context["plan"].digest
    upload()
    page = colleague.post(address, {"files": SimpleUploadedFile("bank.xml", BANK), "agreed": seen})
    assert "Something changed" in page.text
    assert Version.objects.count() == 1


def test_uploads_are_read_one_at_a_time_and_leave_students_a_thread(send, monkeypatch):
    monkeypatch.setattr(preview_turns, "LONG_SECONDS", 0.01)
    with turn_to_upload():
        page = send(publish_drafts="on").text
    assert "Try again" in page
    assert 'name="publish_drafts"' in page
    with turn_of(1), turn_of(2):
        assert "Try again" in send().text
    assert "1 new" in send().text


def test_an_export_is_not_mixed_with_question_files(send, author, course):
    assert "one after the other" in send(BANK, SimpleUploadedFile("a.md", DOUBLING.encode())).text
    folder = SimpleUploadedFile("bank.zip", zipped({"a.md": DOUBLING, "old/bank.xml": BANK}))
    assert author.post(url("upload", course), {"files": folder}).context["plan"].summary.startswith("1 new")


def test_the_bank_folds_many_drafts_away(upload, author, course):
    upload(quiz(*(HALF.replace("Half marks", f"Half {number}") for number in range(7))))
    page = author.get(url("list", course)).text
    assert "<summary>2 more</summary>" in page
    assert all(url("edit", course, draft.slug) in page for draft in Draft.objects.all())


def test_ticking_a_box_shows_the_new_plan_before_it_is_agreed(page_of, instructor, course):
    page = page_of(instructor)
    page.goto(url("upload", course))
    page.locator("#files").set_input_files({"name": "bank.xml", "mimeType": "text/xml", "buffer": BANK})
    page.get_by_label("Keep all of these for exams").check()
    page.get_by_label("Publish these now").check()
    expect(page.get_by_role("heading", name="2 new, 0 changed, 0 unchanged, 1 left out")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported: 2 new")).to_be_visible()
    assert len(kept_for_exams(course)) == 2
