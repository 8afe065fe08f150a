"""Working, from the box to the marked paper."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from exams.grades.marking import grade_attempt
from exams.grades.scores import is_empty
from exams.models import Answer, Attempt, Grade
from exams.sitting.answers import save_answer
from exams.sitting.attempts import close_attempt
from exams.sitting.previews import preview_token
from mockterm.accounts.deletion import delete_account
from mockterm.accounts.personal_data import personal_data
from review.marking.late import late_texts
from review.marking.models import Query
from tests.support.bank import item_with, keys_of, sit
from tests.support.exams import set_terms

POINTED_AT = 'value="2" class="is-wrong"'


def url(name, attempt, part="faulty"):
    return reverse(f"exams:{name}", args=[attempt.pk, item_with(attempt, part).position, part])


def work(attempt, text, replaces=0):
    return save_answer(item_with(attempt, "faulty"), "faulty/working", text, replaces)


@pytest.fixture
def slipped(attempt):
    """A right answer, whose working goes wrong in line 2."""
    key = keys_of(attempt)["faulty"]
    work(attempt, f"{key}\n= 7 - 1\n<b>so</b>")
    return sit(attempt, faulty=key)


def result(client_of, attempt):
    return client_of(attempt.enrolment).get(reverse("exams:result", args=[attempt.pk])).text


def test_the_paper_points_at_the_line_and_the_mark_stands(slipped, client_of):
    page = result(client_of, slipped)
    assert Grade.objects.get(part="faulty").score == 1
    assert POINTED_AT in page
    assert "Line 1 is right. Line 2 does not follow" in page
    assert "&lt;b&gt;so" in page


def test_the_line_waits_for_feedback_but_staff_see_it_beside_a_query(slipped, exam, ta, client_of):
    set_terms(exam, closes=60)
    page = result(client_of, slipped)
    assert "&lt;b&gt;so" in page
    assert "is-wrong" not in page
    assert "Line 1 is right" not in page + str(personal_data(slipped.enrolment.user))
    assert "= 7 - 1" in str(personal_data(slipped.enrolment.user))

    query = Query.objects.create(item=item_with(slipped, "faulty"), part="faulty", kind="question", text="?")
    assert POINTED_AT in client_of(ta).get(reverse("review:query", args=[exam.course_id, query.pk])).text


def test_it_is_deleted_with_the_account(slipped):
    delete_account(slipped.enrolment.user)
    assert not Answer.objects.exists()


def test_it_is_saved_once_and_a_stale_tab_neither_overwrites_nor_submits_it(attempt, student, client_of):
    client, save = client_of(student), url("save_working", attempt)
    replies = [client.post(save, {"text": text, "replaces": 0}) for text in ("1 + 1", "1 + 1", "3")]
    assert [reply.status_code for reply in replies] == [200, 200, 409]
    assert Answer.objects.count() == 1
    assert "1/faulty/working" in client.get(reverse("exams:saved", args=[attempt.pk])).json()["answers"]
    assert client.post(reverse("exams:submit", args=[attempt.pk]), {"revisions": "{}"}).status_code == 409
    assert client.post(url("save_working", attempt, "shape"), {"text": "1", "replaces": 0}).status_code == 404


def test_a_preview_typesets_each_line_and_says_nothing_of_the_key(attempt, client):
    fields = {"token": preview_token(attempt), "text": "by Bayes\n\np = 1/3\n2 +"}
    html = client.post(url("preview_working", attempt), fields).json()["echo"]["html"]
    assert [f'value="{line}"' in html for line in (1, 2, 3, 4)] == [True, False, True, True]
    assert (html.count("<math"), html.count("Not checked")) == (1, 2)


def test_late_working_is_kept_and_needs_no_decision(slipped, course, client_of):
    assert work(slipped, "an afterthought", 1).late
    assert not late_texts(course)
    page = result(client_of, slipped)
    assert "an afterthought" in page
    assert POINTED_AT in page


def test_working_alone_is_still_an_empty_paper(attempt):
    work(attempt, "1 + 1")
    assert Attempt.objects.filter(is_empty(), pk=sit(attempt).pk).exists()


def test_a_failure_in_the_working_does_not_hold_up_the_paper(attempt, monkeypatch):
    monkeypatch.setattr("exams.grades.marking.trace_working", lambda *_: 1 / 0)
    work(attempt, "1 + 1")
    graded = sit(attempt, faulty=keys_of(attempt)["faulty"])
    assert (graded.state, Grade.objects.get(part="faulty").score) == ("graded", 1)


def test_the_box_keeps_its_text_offline_and_through_a_reload(page_of, student, attempt):
    page = page_of(student)
    page.goto(attempt.get_absolute_url())
    page.get_by_text("Show your working").first.click()
    box = page.get_by_role("textbox", name="Working for 1(a)")
    page.route("**/save/", lambda route: route.abort())
    box.fill("1/3\n= 0.5")
    expect(page.locator(".working-lines math")).to_have_count(2)
    expect(page.locator("#save-state")).to_have_text("Not saved")

    page.reload()
    expect(box).to_have_value("1/3\n= 0.5")
    page.unroute("**/save/")
    expect(page.locator("#save-state")).to_have_text("Saved")
    page.reload()
    expect(page.locator(".working-lines math")).to_have_count(2)
    expect(page.locator("#q1-faulty input")).to_have_value("")

    grade_attempt(close_attempt(attempt.pk).pk)
    assert Grade.objects.get(part="faulty").wrong_line == 1
