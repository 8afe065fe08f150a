from decimal import Decimal

import pytest
from django.urls import reverse

from exams.grades.adjustments import adjust
from exams.grades.marking import grade_attempt, mark_by_rubric
from exams.models import Answer, Attempt, Grade
from tests.support.bank import answer, item_with, keys_of, sit
from tests.support.exams import hidden_fields


@pytest.fixture
def send_late(attempt, ta):
    """Returns the page on which staff decide."""

    def send(**text):
        answer(attempt, **text)
        return reverse("review:late_text", args=[ta.course_id, Answer.objects.latest("pk").pk])

    return send


def test_accepted_text_is_graded(attempt, send_late, ta, client_of, overview, result_page):
    sit(attempt, faulty="0.9")
    url = send_late(faulty=keys_of(attempt)["faulty"])
    assert url in overview()
    assert "may have seen the key" in client_of(ta).get(url).text
    client_of(ta).post(url, {"accept": ""})
    grade_attempt(attempt.pk)
    assert (Attempt.objects.get().earned, Grade.objects.count()) == (6, 9)
    assert url not in overview()
    assert "not marked:" not in result_page(attempt)


def test_declined_text_is_kept_and_leaves_the_list(attempt, send_late, ta, client_of, overview):
    sit(attempt)
    url = send_late(faulty=keys_of(attempt)["faulty"])
    client_of(ta).post(url, {"decline": ""})
    assert url not in overview()
    assert (Attempt.objects.get().earned, Answer.objects.get().late) == (0, True)


def test_staff_accept_only_the_text_that_they_saw(attempt, send_late, ta, client_of):
    sit(attempt)
    url = send_late(faulty="0.9")
    send_late(faulty=keys_of(attempt)["faulty"])
    assert "a later one has arrived" in client_of(ta).post(url, {"accept": ""}, follow=True).text
    assert not Answer.objects.filter(late=False).exists()


def test_text_that_a_colleague_accepted_is_not_said_to_be_left_unmarked(attempt, send_late, ta, client_of):
    sit(attempt)
    url = send_late(faulty="0.9")
    client_of(ta).post(url, {"accept": ""})
    assert "accepted already" in client_of(ta).post(url, {"decline": ""}, follow=True).text


def test_accepting_takes_back_no_staff_mark_that_its_page_did_not_show(attempt, send_late, ta, client_of):
    item, client = item_with(sit(attempt), "faulty"), client_of(ta)
    url = send_late(faulty="0.9")
    stale = hidden_fields(client.get(url))
    adjust(item, item.variant.content.part("faulty"), Decimal(3), "Fair.", ta.user)
    refused = client.post(url, stale | {"accept": ""}, follow=True)
    assert "takes back the staff mark" in refused.text
    assert not Answer.objects.filter(late=False).exists()
    client.post(url, hidden_fields(refused) | {"accept": ""})
    assert Answer.objects.filter(late=False).exists()


def test_a_written_answer_that_is_replaced_is_marked_anew(attempt, send_late, ta, client_of, overview):
    sit(attempt, remedy="It over")
    item = item_with(attempt, "remedy")
    mark_by_rubric(item, item.variant.content.part("remedy"), [0], Grade(source="staff"))
    client_of(ta).post(send_late(remedy="It overfits. Regularise."), {"accept": ""})
    grade_attempt(attempt.pk)
    assert Attempt.objects.values_list("earned", "unconfirmed").get() == (0, 6)
    assert "1 to mark" in overview()


def test_only_the_courses_staff_accept(attempt, send_late, student, outsider, client_of):
    sit(attempt)
    url = send_late(faulty="0.9")
    theirs = reverse("review:late_text", args=[outsider.course_id, Answer.objects.get().pk])
    assert client_of(student).post(url, {"accept": ""}).status_code == 403
    assert client_of(outsider).post(theirs, {"accept": ""}).status_code == 404


def test_a_late_choice_is_shown_in_its_own_words(attempt, send_late, ta, client_of, result_page):
    sit(attempt)
    parts = [part for item in attempt.items.all() for part in item.variant.content.parts]
    part = next(part for part in parts if part.family == "choice")
    url = send_late(**{part.name: "1"})
    for page in result_page(attempt), client_of(ta).get(url).text:
        assert f'<dt>Chosen</dt><dd class="prose">{part.options[1].text}' in page
        assert "choice 2" not in page
