"""Starts are limited, far above real use. Going on with a paper, and handing it in, never are."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from exams.models import Attempt
from exams.sitting.attempts import MOST_STARTS, start_attempt
from practice.drills.new_drill import MOST_DRILLS
from tests.support.bank import QUIZ, keys_of, sit
from tests.support.exams import url_of


def add_starts(student, count, **fields):
    Attempt.objects.bulk_create(
        Attempt(enrolment=student, state="graded", closed_at=timezone.now(), points=1, earned=0, **fields)
        for _ in range(count)
    )


def test_the_last_start_allowed_can_be_sat_and_the_next_is_told_why_not(student, exam, client_of):
    client = client_of(student)
    add_starts(student, MOST_STARTS - 1, exam=exam, purpose="exam")
    last = start_attempt(student, exam)
    assert client.post(url_of("start", exam)).url == last.get_absolute_url()
    assert sit(last, **keys_of(last)).earned == 30
    assert "100 attempts at this exam within an hour" in client.post(url_of("start", exam), follow=True).text
    assert exam.attempts.count() == MOST_STARTS

    Attempt.objects.filter(pk=last.pk).update(started_at=timezone.now() - timedelta(minutes=61))
    assert start_attempt(student, exam).is_open


def test_the_limit_keeps_nobody_from_another_exam(student, member, exam, course):
    add_starts(student, MOST_STARTS, exam=exam, purpose="exam")
    assert start_attempt(student, course.exams.create(slug="final", source=QUIZ)).is_open
    assert start_attempt(member("other"), exam).is_open


@pytest.mark.parametrize(
    ("view", "purpose", "most"), [("start", "drill", MOST_DRILLS), ("midterm", "personal", MOST_STARTS)]
)
def test_practice_has_limits_of_its_own(student, exam, client_of, view, purpose, most):
    add_starts(student, most, purpose=purpose)
    url = reverse(f"practice:{view}", args=[student.course_id])
    page = client_of(student).post(url, {"minutes": 15, "question": "parabola"}, follow=True).text
    assert "within an hour, which is the limit" in page
    assert student.attempts.count() == most
    assert start_attempt(student, exam).is_open
