import pytest
from django.urls import reverse

from exams.grades.marking import grade_attempt
from exams.models import Answer, Attempt
from tests.support.bank import answer, keys_of


@pytest.fixture
def url(attempt, ta):
    return reverse("review:close_attempt", args=[ta.course_id, attempt.pk])


def test_staff_hand_in_what_was_saved(attempt, url, ta, client_of, result_page):
    answer(attempt, faulty=keys_of(attempt)["faulty"])
    client = client_of(ta)
    assert url in client.get(reverse("review:attempt", args=[ta.course_id, attempt.pk])).text
    form = {"last_save": client.get(url).context["last_save"].pk}
    client.post(url, form)
    grade_attempt(attempt.pk)
    assert "closed already" in client.post(url, form, follow=True).text
    assert Attempt.objects.values_list("state", "earned").get() == ("graded", 6)
    assert "Closed by staff" in result_page(attempt)


def test_a_student_who_is_still_working_is_left_to_it(attempt, url, ta, client_of):
    answer(attempt, faulty="1")
    form = {"last_save": Answer.objects.get().pk}
    answer(attempt, gap="2")
    assert "has saved an answer since" in client_of(ta).post(url, form, follow=True).text
    assert Attempt.objects.get().is_open


def test_a_drill_is_never_closed(attempt, url, ta, client_of):
    Attempt.objects.update(purpose="drill", exam=None)
    assert client_of(ta).post(url).status_code == 404
