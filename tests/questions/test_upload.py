import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from questions.availability import keep_for_exams, kept_for_exams, set_withdrawn
from questions.models import Version
from questions.versions import publish
from tests.support.authoring import DOUBLING, REWORDED, WRONG_KEY, own, url, work, zipped
from tests.support.bank import add_question

ACCENTED = DOUBLING.replace("Take", "Café “take”")
BANK = {
    "bank/plain.md": ACCENTED.encode(),
    "bank/week 1/Windows.MD": ACCENTED.replace("\n", "\r\n").encode("utf-8-sig"),
    "bank/week 1/größe.md": ACCENTED.encode("utf-16"),
    "western.md": ACCENTED.encode("cp1252"),
}


@pytest.fixture
def send(author, course):
    def post(data, name="bank.zip", **fields):
        return author.post(url("upload", course), {"files": SimpleUploadedFile(name, data), **fields})

    return post


@pytest.fixture
def upload(send):
    """Looks at the plan, and agrees to it."""
    return lambda *file, **fields: send(*file, agreed=send(*file).context["plan"].digest, **fields)


def downloaded(client, course):
    with zipfile.ZipFile(io.BytesIO(client.get(url("download_bank", course)).getvalue())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_round_trip_changes_no_byte(upload, author, course):
    clutter = {"README.md": "Hello", "__MACOSX/bank/._plain.md": b"\0\5", ".git/a.md": "", "notes.txt": ""}
    upload(zipped(BANK | clutter))
    assert downloaded(author, course) == BANK
    assert set(Version.objects.values_list("source", "trusted")) == {(ACCENTED, False)}


def test_a_second_import_makes_no_version_even_with_other_line_endings(upload, author, course):
    upload(zipped(BANK))
    resaved = BANK | {"western.md": ACCENTED.replace("\n", "\r\n").encode()}
    upload(zipped(resaved))
    assert Version.objects.count() == len(BANK)
    assert downloaded(author, course) == resaved


def test_an_upload_is_checked_before_it_is_dealt(upload, course):
    upload(DOUBLING.encode(), "doubling.md", exams_only="on")
    assert own(course).current is None
    work()
    assert own(course).current.pool_size == 6
    assert course.reservations.get().slug == "doubling"


def test_a_single_file_keeps_its_place_in_the_bank(upload, author, course):
    upload(zipped({"week-1\\doubling.md": DOUBLING}))
    upload(REWORDED.encode(), "doubling.md")
    assert downloaded(author, course) == {"week-1/doubling.md": REWORDED.encode()}


def test_nothing_is_replaced_that_the_plan_did_not_show(send, course):
    seen = send(DOUBLING.encode(), "doubling.md").context["plan"].digest
    publish(course, "doubling", REWORDED, trusted=False)
    page = send(DOUBLING.encode(), "doubling.md", agreed=seen).text
    assert "Something changed" in page
    assert "<del>Think of the number" in page
    assert own(course).latest.source == REWORDED


@pytest.mark.parametrize("whole_bank", [True, False])
def test_exams_only_survives_a_download_and_an_upload(upload, course, outsider, client_of, whole_bank):
    add_question("built-in", DOUBLING)
    for slug in "größe", "open":
        publish(outsider.course, slug, DOUBLING, trusted=False)
    keep_for_exams(outsider.course, ["größe", "built-in", "only-a-draft"])
    if whole_bank:
        address, kept = url("download_bank", outsider.course), {"größe", "built-in"}
    else:
        address, kept = url("download", outsider.course, "größe") + "?zip", {"größe"}
    upload(client_of(outsider).get(address).getvalue())
    assert set(course.reservations.values_list("slug", flat=True)) == kept

    upload(zipped({"größe.md": REWORDED}))  # a bank with no list opens nothing
    assert kept_for_exams(course) == kept


def test_the_plan_shows_what_the_list_keeps_and_what_it_misspells(send):
    listed = "doubling \r\n\r\ndubling".encode("utf-16")
    page = send(zipped({"bank/doubling.md": DOUBLING, "bank/exams-only.txt": listed})).text
    assert "kept for exams: doubling." in page
    assert "no question has: dubling." in page


def test_the_plan_shows_that_a_file_replaces_a_built_in_question(send, exam):
    page = send(DOUBLING.encode(), "parabola.md")
    assert page.context["plan"].summary == "0 new, 0 changed, 0 unchanged, 1 in place of built-in"
    assert "Published exams that can deal it: Quiz." in page.text
    assert "<ins>title: Doubling" in page.text


def test_an_upload_does_not_undo_a_withdrawal_unawares(send, course):
    publish(course, "doubling", DOUBLING, trusted=False)
    seen = send(REWORDED.encode(), "doubling.md").context["plan"].digest
    set_withdrawn(course, "doubling", True)
    assert "would be restored" in send(REWORDED.encode(), "doubling.md", agreed=seen).text
    assert own(course).is_withdrawn


def test_a_download_has_the_text_that_is_dealt_and_not_one_that_failed(author, course):
    add_question("doubling", DOUBLING, course)
    add_question("built-in", REWORDED)
    for slug in "doubling", "built-in", "never-passed":
        publish(course, slug, WRONG_KEY, trusted=True)
    work()
    files = {"doubling.md": DOUBLING.encode(), "never-passed.md": WRONG_KEY.encode()}
    assert downloaded(author, course) == files
    for slug, dealt in ("doubling", DOUBLING), ("built-in", REWORDED):
        address = url("download", course, slug)
        assert author.get(address).getvalue().decode() == dealt
        assert author.get(f"{address}?latest").getvalue().decode() == WRONG_KEY


REFUSED = {
    "bad.md, line 3: A question has no setting": lambda: zipped(
        {"good.md": DOUBLING, "bad.md": DOUBLING.replace("topic", "topics")}
    ),
    "also that of a/same.md": lambda: zipped({"a/same.md": DOUBLING, "b/same.md": DOUBLING}),
    "outside the zip": lambda: zipped({"../out.md": DOUBLING}),
    "Rename it": lambda: zipped({"x" * 101 + ".md": DOUBLING}),
    "limit of 100 kB": lambda: zipped({"big.md": " " * 10**7}),
    "Unpacked, the bank is larger": lambda: zipped({f"{n}.md": " " * 10**5 for n in range(201)}),
    "limit of 2,500 questions": lambda: zipped({f"{n}.md": "" for n in range(2501)}),
    "unusual compression": lambda: zipped({"a.md": DOUBLING}, compression=zipfile.ZIP_BZIP2),
    "no question files": lambda: zipped({"notes.txt": ""}),
    "nor a readable zip": lambda: zipped({"a.md": DOUBLING})[:-30],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_bank_is_refused_whole_with_its_cause(send, cause):
    assert cause in send(REFUSED[cause]()).text
    assert not Version.objects.exists()
