import pytest
from django.urls import reverse

from exams.grades.marking import grade_attempt
from exams.models import MAX_TRIES, Adjustment, Attempt
from exams.sitting.attempts import close_attempt
from tests.support.bank import answer, keys_of, spoil_first_key


@pytest.fixture
def failed(attempt):
    """Its first question crashes the grader."""
    answer(attempt, gap=keys_of(attempt)["gap"])
    spoil_first_key(attempt.items.first().variant)
    close_attempt(attempt.pk)
    for _ in range(MAX_TRIES):
        grade_attempt(attempt.pk)
    return attempt


def test_staff_see_the_cause_and_can_retry(failed, ta, client_of, overview):
    assert "Question 1: BadKey" in overview()
    client_of(ta).post(reverse("review:retry_all", args=[ta.course_id]))
    assert Attempt.objects.values_list("state", "tries").get() == ("waiting", 0)


def test_marking_the_question_by_hand_gets_the_rest_graded(failed, ta, client_of):
    client = client_of(ta)
    for part in "faulty", "from_a":
        client.post(
            reverse("review:adjust", args=[ta.course_id, failed.pk, 1, part]), {"points": 1, "reason": "Ok"}
        )
    by_hand = Adjustment.objects.first()
    assert (
        "no mark to go back to"
        in client.post(reverse("review:take_back", args=[ta.course_id, by_hand.pk]), follow=True).text
    )
    client.post(reverse("review:retry", args=[ta.course_id, failed.pk]))
    grade_attempt(failed.pk)
    assert Attempt.objects.values_list("state", "earned", "error").get() == ("graded", 8, "")


def test_only_the_courses_staff_retry(failed, student, outsider, client_of):
    assert (
        client_of(student).post(reverse("review:retry", args=[student.course_id, failed.pk])).status_code
        == 403
    )
    client_of(outsider).post(reverse("review:retry", args=[outsider.course_id, failed.pk]))
    assert Attempt.objects.get().state == "failed"
