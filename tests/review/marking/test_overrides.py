from decimal import Decimal

import pytest
from django.urls import reverse

from exams.models import Attempt, Grade
from tests.support.bank import sit, tampering_with


@pytest.fixture
def url(attempt):
    return reverse("review:override", args=[attempt.enrolment.course_id, attempt.pk, 1, "faulty"])


def earned():
    return Attempt.objects.get().earned


def test_the_student_sees_the_mark_and_the_reason(attempt, url, ta, client_of, result_page):
    sit(attempt, faulty="0.9")
    paper = client_of(ta).post(url, {"points": "4.5", "reason": "Right <method>."}, follow=True).text
    assert url in paper
    assert earned() == Decimal("4.5")
    assert "Right &lt;method&gt;." in result_page(attempt)
    assert url not in result_page(attempt)
    assert list(Grade.objects.filter(part="faulty").order_by("pk").values_list("score", flat=True)) == [
        0,
        0.75,
    ]


def test_the_points_as_they_are_shown_are_full_marks(attempt, ta, client_of):
    attempt.items.update(points=Decimal(1))
    with tampering_with(attempt.items.get(position=2).variant) as data:
        data["parts"].pop()
    sit(attempt)
    url = reverse("review:override", args=[ta.course_id, attempt.pk, 2, "slope"])
    client_of(ta).post(url, {"points": "0.33", "reason": "Fine."})
    assert Grade.objects.get(source="staff").verdict == "correct"


@pytest.mark.parametrize(
    ("points", "reason"),
    [("6.01", "Why"), ("-1", "Why"), ("NaN", "Why"), ("", "Why"), ("3", " "), ("3", "a\0")],
)
def test_bad_input_changes_nothing(attempt, url, ta, client_of, points, reason):
    sit(attempt)
    assert "errorlist" in client_of(ta).post(url, {"points": points, "reason": reason}).text
    assert earned() == 0


def test_an_open_attempt_cannot_be_marked(url, ta, client_of):
    assert "still open" in client_of(ta).post(url, {"points": "1", "reason": "Early"}).text
    assert not Grade.objects.exists()


def test_an_override_can_be_taken_back(attempt, url, ta, outsider, client_of):
    sit(attempt)
    client_of(ta).post(url, {"points": "6", "reason": "Oops"})
    grade = Grade.objects.get(source="staff")
    assert (
        client_of(outsider).post(reverse("review:withdraw", args=[outsider.course_id, grade.pk])).status_code
        == 404
    )
    client_of(ta).post(reverse("review:withdraw", args=[ta.course_id, grade.pk]))
    assert (earned(), Grade.objects.get(part="faulty", is_current=True).verdict) == (0, "blank")


def test_only_the_courses_staff_override(attempt, url, student, outsider, client_of):
    sit(attempt)
    mark = {"points": "6", "reason": "Mine"}
    theirs = reverse("review:override", args=[outsider.course_id, attempt.pk, 1, "faulty"])
    assert client_of(student).post(url, mark).status_code == 403
    assert [client_of(outsider).post(each, mark).status_code for each in (url, theirs)] == [404, 404]
