import re

import pytest

from exams.models import Attempt
from questions.models import Variant, Version
from tests.support.bank import QUESTIONS, add_question
from tests.support.exams import url_of


@pytest.fixture
def staff(ta, client_of):
    return client_of(ta)


@pytest.fixture
def address(staff, exam):
    return staff.get(url_of("print", exam)).url


def test_a_paper_has_no_key_and_its_key_is_of_the_same_numbers(staff, address):
    paper, key = staff.get(address).text, staff.get(f"{address}&key").text
    content = Variant.objects.get(pk=re.search(r"=(\d+)", address)[1]).content
    assert (content.prompt in paper, content.prompt in key) == (True, True)
    for secret in (content.solution, content.parts[0].answer, "model overfits", "option right"):
        assert (secret in paper, secret in key) == (False, True)
    assert re.search(r"Paper (\w{5})<", paper)[1] == re.search(r"Key to paper (\w{5})<", key)[1]
    assert not Attempt.objects.exists()


def test_a_key_that_has_failed_a_check_is_not_printed(staff, address):
    Version.objects.filter(question__slug="parabola").update(problem="line 1: wrong")
    assert "cannot be printed" in staff.get(f"{address}&key").text


def test_an_address_cannot_name_another_courses_question(staff, address, outsider):
    theirs = add_question("two-suppliers", QUESTIONS["two-suppliers"], outsider.course).variants.first()
    for name in (theirs.pk, "x", "9" * 30, "1-2"):
        assert staff.get(re.sub(r"=\d+", f"={name}", address)).status_code == 404


def test_only_staff_print(address, student, outsider, client_of):
    assert [client_of(who).get(f"{address}&key").status_code for who in (student, outsider)] == [403, 404]
