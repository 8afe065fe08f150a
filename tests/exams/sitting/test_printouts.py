import hashlib
import re

import pytest
from bs4 import BeautifulSoup

from exams.definition.edits import delete_exam, save_exam
from exams.models import Attempt, Printout
from questions.models import Variant, Version
from tests.support.bank import QUESTIONS, QUIZ, add_question
from tests.support.exams import set_terms, url_of


@pytest.fixture
def staff(ta, client_of):
    return client_of(ta)


@pytest.fixture
def address(staff, exam):
    return staff.get(url_of("print", exam)).url


@pytest.fixture
def ids(exam):
    """Of variants that make a paper."""
    slugs = exam.spec.sections[0].questions
    return [Variant.objects.filter(version__question__slug=slug).first().pk for slug in slugs]


def address_in_the_first_release(exam, ids):
    return f"{url_of('print', exam)}?paper={'-'.join(map(str, ids))}"


def printed(client, address):
    """The paper and its key."""
    pages = client.get(address), client.get(f"{address}&key")
    assert [page.status_code for page in pages] == [200, 200]
    return [str(BeautifulSoup(page.text, "html.parser").article) for page in pages]


def test_a_paper_has_no_key_and_its_key_is_of_the_same_numbers(staff, address):
    paper, key = staff.get(address).text, staff.get(f"{address}&key").text
    content = Printout.objects.get().questions.first().variant.content
    assert (content.prompt in paper, content.prompt in key) == (True, True)
    for secret in (content.solution, content.parts[0].answer, "model overfits", "option right"):
        assert (secret in paper, secret in key) == (False, True)
    assert re.search(r"Paper (\w{5})<", paper)[1] == re.search(r"Key to paper (\w{5})<", key)[1]
    assert not Attempt.objects.exists()


def test_a_key_that_has_failed_a_check_is_not_printed(staff, address):
    Version.objects.filter(question__slug="parabola").update(problem="line 1: wrong")
    key = staff.get(f"{address}&key").text
    sound, failed, _ = (each.variant.content for each in Printout.objects.get().questions.all())
    assert "cannot be printed" in key
    assert (sound.solution in key, failed.parts[0].answer in key) == (True, False)
    assert "Question 2 has since failed" in staff.get(address).text


@pytest.mark.parametrize(
    "source",
    [
        QUIZ.replace("points: 12", "points: 5"),
        "{title: New, description: Other, sections: [{questions: overfitting, points: 1}]}",
    ],
)
def test_a_paper_and_its_key_stay_as_they_were_printed(source, staff, address, exam, course):
    before = printed(staff, address)
    save_exam(exam, source, exam.revision)
    course.title = "Renamed"
    course.save()
    assert printed(staff, address) == before
    assert "has been edited since" in staff.get(address).text
    assert address in staff.get(exam.get_absolute_url()).text
    assert printed(staff, staff.get(url_of("print", exam)).url) != before


def test_a_key_says_which_question_was_edited_since(staff, address):
    paper, key = printed(staff, address)
    assert "since been edited" not in key
    add_question("parabola", QUESTIONS["parabola"].replace("A parabola", "A curve"))
    assert printed(staff, address)[0] == paper
    assert printed(staff, address)[1].count("since been edited") == 1


def test_a_paper_has_the_description_and_no_typing_hints(staff, exam):
    set_terms(exam, description="No <b>phones</b>.")
    paper, _ = printed(staff, staff.get(url_of("print", exam)).url)
    assert "No &lt;b&gt;phones" in paper
    parts = [part for each in Printout.objects.get().questions.all() for part in each.variant.content.parts]
    hints = [part.hint for part in parts if part.family == "maths"]
    assert hints
    assert [hint for hint in hints if hint in BeautifulSoup(paper, "html.parser").text] == []


def test_an_address_of_the_first_release_opens_under_its_code_and_is_then_kept(staff, exam, ids):
    address = address_in_the_first_release(exam, ids)
    before = printed(staff, address)
    assert f"Paper {hashlib.sha256(repr(ids).encode()).hexdigest()[:5].upper()}<" in before[0]
    save_exam(exam, "{title: New, sections: [{questions: overfitting, points: 1}]}", exam.revision)
    assert printed(staff, address) == printed(staff, Printout.objects.get().get_absolute_url()) == before


def test_an_exam_that_was_printed_can_be_deleted(address, exam):
    delete_exam(exam)
    assert not Printout.objects.exists()


def test_an_address_cannot_name_another_courses_question(staff, exam, ids, outsider):
    theirs = add_question("two-suppliers", QUESTIONS["two-suppliers"], outsider.course).variants.first()
    for name in (theirs.pk, "x", "9" * 30, "1-2"):
        assert staff.get(address_in_the_first_release(exam, [name, *ids[1:]])).status_code == 404


def test_a_code_opens_only_its_own_exams_paper(staff, address, course):
    other = course.exams.create(slug="other", source=QUIZ)
    for code in (Printout.objects.get().code, "", "\0"):
        assert staff.get(url_of("print", other), {"code": code}).status_code == 404


def test_only_staff_print(address, student, outsider, client_of):
    assert [client_of(who).get(f"{address}&key").status_code for who in (student, outsider)] == [403, 404]
