from decimal import Decimal

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from exams.grades.adjustments import adjust
from exams.grades.marking import grade_attempt
from exams.models import Adjustment, Attempt, Grade
from exams.sitting.attempts import close_attempt
from review.marking.queue import Pile
from review.results.responses import responses_to
from tests.support.bank import item_with, keys_of, sit, tampering_with


@pytest.fixture
def url(attempt):
    return reverse("review:adjust", args=[attempt.enrolment.course_id, attempt.pk, 1, "faulty"])


def earned():
    return Attempt.objects.get().earned


def test_the_student_sees_the_mark_and_the_reason(attempt, url, ta, client_of, result_page):
    sit(attempt, faulty="0.9")
    paper = client_of(ta).post(url, {"points": "4.5", "reason": "Right <method>."}, follow=True).text
    assert url in paper
    assert earned() == Decimal("4.5")
    assert "Right &lt;method&gt;." in result_page(attempt)
    assert url not in result_page(attempt)
    assert (Grade.objects.get(part="faulty").score, Adjustment.objects.get().score) == (0, 0.75)


def test_the_points_as_they_are_shown_are_full_marks(attempt, ta, client_of):
    attempt.items.update(points=Decimal(1))
    with tampering_with(attempt.items.get(position=2).variant) as data:
        data["parts"].pop()
    sit(attempt)
    url = reverse("review:adjust", args=[ta.course_id, attempt.pk, 2, "slope"])
    client_of(ta).post(url, {"points": "0.33", "reason": "Fine."})
    assert Grade.objects.get(part="slope").final_verdict == "correct"


@pytest.mark.parametrize(
    ("points", "reason"),
    [("6.01", "Why"), ("-1", "Why"), ("NaN", "Why"), ("", "Why"), ("3", " "), ("3", "\0")],
)
def test_bad_input_changes_nothing(attempt, url, ta, client_of, points, reason):
    sit(attempt)
    assert "errorlist" in client_of(ta).post(url, {"points": points, "reason": reason}).text
    assert earned() == 0


def test_an_open_attempt_cannot_be_marked(url, ta, client_of):
    assert "still open" in client_of(ta).post(url, {"points": "1", "reason": "Early"}).text
    assert not Grade.objects.exists()


def test_an_adjustment_can_be_taken_back(attempt, url, ta, outsider, client_of):
    sit(attempt)
    client_of(ta).post(url, {"points": "6", "reason": "Oops"})
    adjustment = Adjustment.objects.get()
    assert (
        client_of(outsider)
        .post(reverse("review:take_back", args=[outsider.course_id, adjustment.pk]))
        .status_code
        == 404
    )
    client_of(ta).post(reverse("review:take_back", args=[ta.course_id, adjustment.pk]))
    assert (earned(), Grade.objects.get(part="faulty", is_current=True).verdict) == (0, "blank")


def test_only_the_courses_staff_adjust(attempt, url, student, outsider, client_of):
    sit(attempt)
    mark = {"points": "6", "reason": "Mine"}
    theirs = reverse("review:adjust", args=[outsider.course_id, attempt.pk, 1, "faulty"])
    assert client_of(student).post(url, mark).status_code == 403
    assert [client_of(outsider).post(each, mark).status_code for each in (url, theirs)] == [404, 404]


@pytest.fixture
def raised(attempt, ta):
    """A written answer that had 4 of 6 at the desk, and was then raised to 5."""
    item = item_with(sit(attempt, remedy="Add a penalty."), "remedy")
    part = item.variant.content.part("remedy")
    Pile(ta.course, "overfitting", "remedy", ta.user).mark(item.answers.get(), part, [1], "Name it.")
    return adjust(item, part, Decimal(5), "It is implied.", ta.user)


def test_the_rubric_and_comment_stay_beneath_an_adjustment(raised, attempt, result_page):
    page = BeautifulSoup(result_page(attempt), "html.parser").select_one("#q3-remedy")
    assert [box["value"] for box in page.select("[name=met][checked]")] == ["1"]
    assert all(words in page.text for words in ("5 / 6", "Name it.", "It is implied."))


def test_taking_it_back_reveals_the_desks_mark_and_is_safe_to_send_twice(raised, ta, client_of):
    url = reverse("review:take_back", args=[ta.course_id, raised.pk])
    client_of(ta).post(url)
    assert "taken back or changed already" in client_of(ta).post(url, follow=True).text
    assert (earned(), Grade.objects.get(part="remedy", is_current=True).message) == (4, "Name it.")


def test_undo_at_the_desk_leaves_an_adjusted_mark_alone(raised, ta, client_of):
    desk = reverse("review:written", args=[ta.course_id, "overfitting", "remedy"])
    assert "Undo my last mark" not in client_of(ta).get(desk).text
    stale = client_of(ta).post(f"{desk}undo/{Grade.objects.get(source='staff').pk}/", follow=True)
    assert ("cannot be taken back" in stale.text, earned()) == (True, 5)


def test_the_reason_is_shown_while_solutions_are_held_back(raised, attempt, exam, result_page):
    exam.source += "\nshow_solutions: never\nshow_marks: at once"
    exam.save()
    page = result_page(attempt)
    assert ("It is implied." in page, "Name it." in page) == (True, False)


def test_a_partial_mark_keeps_the_diagnosis(attempt, exam, url, ta, client_of, result_page):
    sit(attempt, faulty=f"-({keys_of(attempt)['faulty']})")
    grade = Grade.objects.get(part="faulty")
    client_of(ta).post(url, {"points": "3", "reason": "Only the sign."})
    [response] = [each for each in responses_to(exam) if each.part.name == "faulty"]
    assert (response.verdict, response.slip, response.score) == ("incorrect", grade.slip, 0.5)
    assert grade.slip
    assert grade.message in BeautifulSoup(result_page(attempt), "html.parser").text


def test_a_stale_form_does_not_undo_a_colleagues_mark(attempt, url, ta, instructor, client_of):
    sit(attempt)
    shown = client_of(ta).get(url).context["form"]["shown"].value()
    for _ in range(2):
        sent = client_of(instructor).post(url, {"points": "6", "reason": "Theirs", "shown": shown})
        assert sent.status_code == 302
    refused = client_of(ta).post(url, {"points": "1", "reason": "Mine", "shown": shown})
    assert ("has changed since" in refused.text, earned(), Adjustment.objects.count()) == (True, 6, 1)
    shown = refused.context["form"]["shown"].value()
    client_of(ta).post(url, {"points": "1", "reason": "Mine", "shown": shown})
    assert earned() == 1


def test_a_staff_mark_given_after_a_part_was_credited_outlasts_the_grader(attempt, ta):
    item = item_with(attempt, "faulty")
    item.waived = {"faulty": "credited"}
    item.save()
    close_attempt(attempt.pk)
    adjust(item, item.variant.content.part("faulty"), Decimal(3), "Copied.", ta.user)
    grade_attempt(attempt.pk)
    assert earned() == 3
