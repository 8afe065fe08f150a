from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from exams.models import Attempt
from exams.sitting.attempts import close_attempt
from mockterm.models import Heartbeat
from mockterm.status.heartbeats import Pulse
from questions.models import Version
from questions.versions import publish
from review.results.models import Analysis
from tests.support.authoring import DOUBLING


def test_staff_see_the_workers_and_the_oldest_submission(client_of, ta, attempt):
    close_attempt(attempt.pk)
    Attempt.objects.update(closed_at=timezone.now() - timedelta(minutes=7))
    Pulse("bulk").beat()
    Heartbeat.objects.update(heard_at=timezone.now() - timedelta(minutes=5))
    Pulse("marks").beat()
    page = client_of(ta).get(reverse("status")).text
    assert "Submitted 7 min ago" in page
    assert (page.count("✓ Running"), page.count("✗ Silent")) == (1, 2)


def test_a_failure_is_named_only_to_its_own_courses_staff(client_of, ta, outsider, attempt):
    Attempt.objects.update(state=Attempt.State.FAILED, error="ZeroDivisionError")
    assert "ZeroDivisionError" in client_of(ta).get(reverse("status")).text
    assert str(attempt.pk) not in client_of(outsider).get(reverse("status")).text
    assert client_of(attempt.enrolment).get(reverse("status")).status_code == 403


def test_the_page_and_the_command_show_what_the_bulk_worker_owes(client_of, ta, course, exam, command):
    publish(course, "doubling", DOUBLING, trusted=False)
    Version.objects.update(created_at=timezone.now() - timedelta(minutes=3))
    Analysis.objects.create(exam=exam, asked_at=timezone.now() - timedelta(minutes=7))
    assert "The oldest for 3 min" in client_of(ta).get(reverse("status")).text
    assert command("status").output.splitlines()[-4:] == [
        "Questions to check: 1, the oldest for 3 min",
        "Pools to fill: 0",
        "Regrades to run: 0",
        "Analyses to make: 1, the oldest for 7 min",
    ]


def test_the_command_fails_while_a_named_service_is_silent(command):
    Pulse("marks").beat()
    assert command("status", "marks").exit_code == 0
    assert command("status").exit_code == 1
