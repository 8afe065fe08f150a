"""Attached images: how they come in, where they go, and who sees them."""

import io
import re
import unicodedata
import zipfile

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image as Bitmap
from playwright.sync_api import expect

from exams.sitting.attempts import start_attempt
from mockterm.cli import main
from practice.drills.new_drill import start_drill
from questions.bankfiles import read_bank, upload_entries
from questions.images import image_files
from questions.models import Image
from questions.transfer import carry_out, plan_import
from review.regrades.comparison import doubtful_parts
from review.regrades.replay import replay
from tests.support.authoring import DOUBLING, own, url, work, zipped
from tests.support.bank import sit


def bitmap(colour, kind="PNG", size=(8, 8)):
    output = io.BytesIO()
    Bitmap.new("1" if kind == "PNG" and colour == 0 else "RGB", size, colour).save(output, kind)
    return output.getvalue()


RED, GREEN, BLUE = bitmap("red"), bitmap("green"), bitmap("blue", "JPEG")
SCRIPTED = b'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><script>alert(1)</script></svg>'
PICTURED = DOUBLING.replace("Take the", "![Red](red.png) Take the") + "\n![Blue](<figures/blé u.jpg>)\n"
BANK = {"week/doubling.md": PICTURED.encode(), "week/red.png": RED, "week/figures/blé u.jpg": BLUE}


@pytest.fixture
def take_in(course, instructor):
    def upload(files):
        bank = read_bank(upload_entries("bank.zip", io.BytesIO(zipped(files))))
        carry_out(plan_import(course, bank, instructor.user))
        work()
        return own(course, bank.files[0].slug).latest

    return upload


@pytest.fixture
def quiz(course, take_in):
    take_in(BANK)
    return course.exams.create(slug="quiz", source="{title: Q, sections: [{questions: doubling, points: 2}]}")


def addresses(html):
    return [image["src"] for image in BeautifulSoup(html, "html.parser").select("img")]


def shown(client, html):
    return [client.get(address).content for address in addresses(html)]


def unzipped(response):
    with zipfile.ZipFile(io.BytesIO(response.getvalue())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def attach(author, course, data, name="My plot.png"):
    return author.post(
        url("attach_image", course, "doubling"), {"image": SimpleUploadedFile(name, data)}
    ).json()


def test_an_image_opens_only_for_someone_who_was_shown_it(quiz, student, ta, member, client_of):
    attempt, client = start_attempt(student, quiz), client_of(student)
    assert shown(client, client.get(attempt.get_absolute_url()).text) == [RED]

    staff = client_of(ta)
    staffs = addresses(staff.post(url("preview", quiz.course, "doubling")).text)
    [own_address] = addresses(client.get(attempt.get_absolute_url()).text)
    unsigned, _ = staffs[1].split("?")
    for address in staffs[1], unsigned, f"{unsigned}?{own_address.partition('?')[2]}", f"{unsigned}?for=é":
        assert client.get(address).status_code == 404
    assert client_of(member("classmate")).get(own_address).status_code == 404
    assert Client().get(own_address).status_code == 302

    sit(attempt, twice=f'<img src="{unsigned}">')
    marked = client.get(attempt.get_absolute_url(), follow=True).text
    assert shown(client, marked) == [RED, BLUE]
    assert marked.count("?for=") == 2
    student.is_active = False
    student.save()
    assert client.get(own_address).status_code == 404


def test_a_withheld_solution_keeps_its_image_back(quiz, student, client_of):
    quiz.source = quiz.source.replace("title: Q", "title: Q, show_solutions: never")
    quiz.save()
    attempt, client = sit(start_attempt(student, quiz), twice="1"), client_of(student)
    assert shown(client, client.get(attempt.get_absolute_url(), follow=True).text) == [RED]


def test_a_drill_and_a_printout_show_images(quiz, student, ta, client_of):
    drill, client, staff = start_drill(student, ["doubling"]), client_of(student), client_of(ta)
    reply = client.post(reverse("practice:solution", args=[drill.pk]), {"steps": "2"})
    assert shown(client, reply.json()["html"]) == [BLUE]
    paper = staff.get(reverse("exams:print", args=[quiz.course_id, "quiz"]), follow=True)
    assert shown(staff, paper.text) == [RED]


def test_a_changed_image_makes_a_version_and_the_old_one_keeps_its_own(
    quiz, take_in, student, author, client_of
):
    attempt, client = start_attempt(student, quiz), client_of(student)
    assert take_in(BANK).number == take_in({"doubling.md": PICTURED}).number == 1
    second = take_in(BANK | {"week/red.png": GREEN})
    assert (second.number, image_files(second)["red.png"]) == (2, GREEN)
    assert shown(client, client.get(attempt.get_absolute_url()).text) == [RED]
    seen = attempt.items.get().variant
    assert doubtful_parts(seen.content, replay(second, seen)) == ["twice", "more"]

    author.post(url("revert", quiz.course, "doubling", 1), {"base": 2})
    author.post(url("edit", quiz.course, "doubling"), {"source": f"{PICTURED}More.", "base": 3})
    latest = own(quiz.course).latest
    assert (latest.number, image_files(latest)["red.png"]) == (4, RED)


def test_a_download_has_the_images_that_are_named(take_in, author, course):
    from_a_mac = {unicodedata.normalize("NFD", path): data for path, data in BANK.items()}
    take_in(from_a_mac | {"week/holiday.jpg": b"\0" * 2_000_000})
    assert unzipped(author.get(url("download_bank", course))) == BANK
    alone = {path.removeprefix("week/"): data for path, data in BANK.items()}
    assert unzipped(author.get(url("download", course, "doubling"))) == alone

    take_in({"week/other.md": DOUBLING + "![Green](red.png)", "week/red.png": GREEN})
    both = unzipped(author.get(url("download_bank", course)))
    assert (both["week/red.png"], both["week/other/red.png"]) == (RED, GREEN)
    assert take_in(both).number == own(course, "other").latest.number == 1


def test_a_copy_keeps_the_images(take_in, author, course):
    original = take_in(BANK)
    author.post(url("copy", course, "doubling"), {"title": "Again"})
    author.post(url("edit", course, "again"), {"source": course.question_drafts.get().source, "base": 0})
    assert image_files(own(course, "again").latest) == image_files(original) != {}
    assert Image.objects.count() == 2


def test_an_attached_image_is_previewed_published_and_inert(author, course):
    name = attach(author, course, SCRIPTED)["name"]
    assert attach(author, course, SCRIPTED)["name"] == name
    fields = {"source": f"{DOUBLING}![A plot]({name})", "base": 0}
    [address] = addresses(author.post(url("preview_draft", course, "doubling"), fields).text)
    headers = author.get(address).headers
    assert headers["Content-Type"] == "image/svg+xml"
    assert headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
    author.post(url("edit", course, "doubling"), fields)
    assert image_files(own(course).latest) == {name: SCRIPTED}


REFUSED = {
    "limit of 1 MB": RED + b"\0" * 10**6,
    "million pixels": bitmap(0, size=(6000, 5000)),
    "is damaged": RED[:-20],
    "not a PNG": b"<html><script>alert(1)</script></html>",
    "XML entities": b'<!DOCTYPE svg [<!ENTITY a "b">]>' + SCRIPTED,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_image_is_refused_with_its_cause(author, course, cause):
    assert cause in attach(author, course, REFUSED[cause])["refused"]
    files = [SimpleUploadedFile("a.md", PICTURED.encode()), SimpleUploadedFile("red.png", REFUSED[cause])]
    assert cause in author.post(url("upload", course), {"files": files}).text
    assert not Image.objects.exists()


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("![Gone](gone.png)", "line 24: The image `gone.png` is not there"),
        ("![](red.png)", "line 24: An image needs alt text"),
        ("![Above](../red.png)", "is not there"),
    ],
)
def test_an_image_that_cannot_be_shown_stops_the_version(take_in, markdown, cause):
    assert cause in take_in({"a/doubling.md": DOUBLING + markdown, "a/red.png": RED, "red.png": RED}).problem


def test_a_parameter_can_choose_the_image(take_in):
    source = DOUBLING.replace("  n:", "  file: [red.png, green.png]\n  n:").replace(
        "Take", "![It](<<file>>) Take"
    )
    version = take_in({"doubling.md": source, "red.png": RED, "green.png": GREEN})
    for variant in version.pool:
        assert version.images[variant.content.parameters["file"]] in variant.content.prompt
    assert version.pool.count() == 12


def test_a_folder_is_checked_synced_and_exported_with_its_images(course, take_in, tmp_path):
    def command(*words):
        return CliRunner().invoke(main, [*map(str, words)], catch_exceptions=False).output

    zipfile.ZipFile(io.BytesIO(zipped(BANK))).extractall(tmp_path)
    red, there = tmp_path / "week/red.png", (tmp_path, "--course", course.pk)
    assert "1 good" in command("check", tmp_path, "--variants", 2)
    assert "All have passed" in command("sync", *there)

    take_in(BANK | {"week/red.png": GREEN})
    assert "edited in the browser" in command("sync", *there)
    red.write_bytes(bitmap("pink"))
    assert "red.png has edits that the course lacks" in command("export", *there)
    red.write_bytes(RED)
    command("export", *there)
    assert red.read_bytes() == GREEN
    assert "1 unchanged" in command("sync", *there)

    take_in({"week/another.md": DOUBLING + "![Red](red.png)", "week/red.png": RED})
    assert "has a folder of its own" in command("export", *there)
    assert "0 changed, 2 unchanged" in command("sync", *there)


def test_an_image_is_attached_in_the_editor(page_of, instructor, course, take_in):
    take_in({"doubling.md": DOUBLING})
    page = page_of(instructor)
    page.goto(url("edit", course, "doubling"))
    for data in b"Not an image", SCRIPTED:
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Attach an image").click()
        chooser.value.set_files({"name": "Plot.svg", "mimeType": "image/svg+xml", "buffer": data})
        expect(page.locator("#image-status")).to_contain_text(
            "Attached" if data == SCRIPTED else "is damaged"
        )
    expect(page.locator("#problem")).to_contain_text("needs alt text")
    page.keyboard.insert_text("A plot")
    image = page.locator("#variant").get_by_alt_text("A plot")
    expect(image).to_have_js_property("naturalWidth", 40)
    assert re.search(r"<<n>>\.\n\n!\[A plot\]\(plot-\w+\.svg\)\n\n## twice", page.input_value("#source"))
