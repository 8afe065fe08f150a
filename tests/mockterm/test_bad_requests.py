"""Text that no database stores, counts that make no sense, and requests that are too large."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory
from django.urls import reverse

from courses.sheets.sheet import MAX_BYTES, MAX_ROWS
from exams.definition.spec import read_spec
from mockterm.bad_requests import drop_unstorable_text
from questions.bankfiles import MAX_QUESTIONS
from questions.format.problem import Problem
from tests.support.authoring import DOUBLING, url
from tests.support.exams import url_of
from tests.support.templates import drawn, template

EXAM = "sections: [{questions: parabola, points: 3}]\ntitle: "
NO_CHARACTERS = [r"\0", r"\x00", r"\ud83d", r"\ude00\ud83d", r"\U00110000", r"\UFFFFFFFF"]


@pytest.fixture
def browse(client_of, instructor):
    return client_of(instructor)


def test_an_emoji_that_is_spelled_as_json_spells_it_is_whole():
    assert read_spec(EXAM + r'"Hi \ud83d\ude00"').title == "Hi 😀"
    source = template(text="<<a>>\n## answer\nOne?", code="answer = number(1)", a=r'["\ud83d\ude00"]')
    assert "😀" in repr(drawn(source))


@pytest.mark.parametrize("escape", NO_CHARACTERS)
def test_an_escape_that_is_no_character_is_refused_by_its_line(escape):
    readings = [
        (2, lambda: read_spec(f'{EXAM}"a{escape}"')),
        (1, lambda: read_spec(EXAM.replace("parabola", f'"a{escape}"') + "Quiz")),
        (2, lambda: drawn(template().replace("Test", f'"a{escape}"'))),
        (4, lambda: drawn(template(a=f'["a{escape}"]'))),
    ]
    for line, read in readings:
        with pytest.raises(Problem, match="not a character") as refusal:
            read()
        assert refusal.value.line == line


@pytest.mark.parametrize("code", ["0", "0xD83D"])
def test_nor_can_a_questions_code_put_one_on_a_page(code):
    with pytest.raises(Problem, match="which no page can show"):
        drawn(template(f"word = chr({code})\nanswer = number(a)", "## answer\n<<word>> <<a>>"))


def test_no_view_is_given_such_text():
    part = b'--x\r\nContent-Disposition: form-data; name="title"\r\n\r\na+2D0-b+AAA-c\r\n--x--\r\n'
    kind = "multipart/form-data; boundary=x; charset=utf-7"
    request = RequestFactory().generic("POST", "/?q=a%00b&q=c&n%00=1", part, kind)
    seen = drop_unstorable_text(lambda request: request)(request)
    assert (dict(seen.GET), dict(seen.POST)) == ({"q": ["ab", "c"], "n": ["1"]}, {"title": ["abc"]})


def test_an_address_with_a_nul_is_not_found(browse):
    assert browse.get("/help/a%00/").status_code == 404


@pytest.mark.parametrize("restore", [{}, {"restore": "1"}])
def test_the_builder_answers_any_count_of_sections_and_keeps_the_exam(browse, exam, restore):
    source = exam.source
    for total, initial in [(-1, 0), (0, 0), (1, -1), (1, 9), (-5, -9), ("x", ""), (10**30, 10**30)]:
        counts = {"sections-TOTAL_FORMS": total, "sections-INITIAL_FORMS": initial}
        page = browse.post(
            url_of("edit", exam), {"title": "Typed with care", "revision": 0} | counts | restore
        )
        assert "Typed with care" in page.text
    exam.refresh_from_db()
    assert exam.source == source


def test_the_sites_limits_are_above_those_that_its_pages_state(settings):
    assert settings.DATA_UPLOAD_MAX_MEMORY_SIZE > MAX_BYTES
    assert settings.DATA_UPLOAD_MAX_NUMBER_FIELDS > MAX_ROWS
    assert settings.DATA_UPLOAD_MAX_NUMBER_FILES > MAX_QUESTIONS


def test_101_question_files_can_be_uploaded(browse, course):
    files = [SimpleUploadedFile(f"q{number}.md", DOUBLING.encode()) for number in range(101)]
    assert "101 new" in browse.post(url("upload", course), {"files": files}).context["plan"].summary


def test_a_roster_of_3_mb_can_be_pasted(browse, course):
    text = "Name,ID,Notes\n" + "".join(f"Ana,{number},{'x' * 30_000}\n" for number in range(100))
    assert (
        "100 to add"
        in browse.post(reverse("courses:roster", args=[course.pk]), {"text": text}, follow=True).text
    )


@pytest.mark.parametrize("limit", ["12 MB of text", "25,000 fields", "3,000 files"])
def test_a_request_that_is_too_large_is_told_the_limit(browse, course, limit):
    fields = {
        "12 MB of text": lambda: "x" * 12_000_001,
        "25,000 fields": lambda: ["x"] * 25_001,
        "3,000 files": lambda: [SimpleUploadedFile("a.md", b"x") for _ in range(3_001)],
    }
    page = browse.post(reverse("courses:roster", args=[course.pk]), {"text": fields[limit]()})
    assert (page.status_code, f"A form can hold {limit}" in page.text) == (413, True)


def test_any_other_bad_request_gets_a_page_too(client):
    page = client.get("/", headers={"Host": "elsewhere.invalid"})
    assert (page.status_code, "Check the address" in page.text) == (400, True)


@pytest.mark.urls("mockterm.demo.urls")
def test_the_demo_names_the_limit_too(client, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 1
    assert client.get("/demo/?a&b").status_code == 413
