import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from questions.models import Version
from questions.versions import publish
from tests.support.authoring import DOUBLING, REWORDED, own, url, work, zipped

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
