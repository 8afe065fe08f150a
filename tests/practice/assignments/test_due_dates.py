"""When work is due, and what late work earns."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Course
from exams.grades.scores import ScoreStatus
from exams.models import Attempt
from practice.drills.checks import resend_overdue_checks
from practice.drills.marking import mark_check
from practice.models import Check
from tests.support.assignments import ask, change, source_of
from tests.support.bank import keys_of
from tests.support.exams import from_now, post_confirmed, url_of


@pytest.mark.parametrize(("seconds_late", "earned"), [(0, 6), (4, 6), (6, 0)])
def test_a_check_is_timed_by_when_it_was_asked_for(new_try, score, assignment, seconds_late, earned):
    change(assignment, due=-10)
    drill = new_try()
    asked = ask(drill, "faulty", keys_of(drill.attempt)["faulty"])
    then = assignment.spec.closes + timedelta(seconds=seconds_late)
    Check.objects.update(asked_at=then, sent_at=then)
    Attempt.objects.update(started_at=then - timedelta(minutes=5))
    resend_overdue_checks()
    mark_check(asked.pk)
    assert (score().counted.earned, score().status) == (earned, ScoreStatus.FINAL)


def test_an_extension_never_makes_work_due_sooner(new_try, solve, score, assignment, student, ta, client_of):
    solve(new_try())
    assignment.accommodations.create(enrolment=student, closes=from_now(-60))
    for due, earned in [(-120, 0), (60, 12)]:
        change(assignment, due=due)
        assert score().counted.earned == earned

    url = f"{url_of('accommodations', assignment)}?student={student.pk}"
    assert "no extension" in client_of(ta).post(url, {"closes": f"{from_now(30):%Y-%m-%dT%H:%M}"}).text

    change(assignment, due=-120)
    student.section = "A"
    student.save()
    assignment.section_windows.create(section="A", opens=from_now(-600), closes=from_now(60))
    assert score().counted.earned == 12


def test_an_archived_course_leaves_nothing_to_do(new_try, solve, score, assignment, student, client_of):
    solve(new_try(), "faulty")
    Course.objects.update(is_archived=True)
    assignment.course.refresh_from_db()
    assert (score().counted.earned, score().status) == (6, ScoreStatus.FINAL)
    home = client_of(student).get(reverse("practice:home", args=[student.course_id]))
    assert "Assignments to do" not in home.text


def test_only_what_late_work_adds_is_reduced(new_try, solve, score, assignment, student, ta, client_of):
    solve(new_try(), "faulty")
    Check.objects.update(asked_at=timezone.now() - timedelta(days=5))
    solve(new_try())
    for settings, earned in [({}, 6), ({"late_credit": 50, "late_days": 1}, 6), ({"late_credit": 50}, 9)]:
        change(assignment, due=-3 * 24 * 60, **settings)
        assert score().counted.earned == earned

    url, extension = url_of("accommodations", assignment), {"closes": f"{from_now(60):%Y-%m-%dT%H:%M}"}
    extension["student"] = student.pk
    assert "Their score rises" in client_of(ta).post(url, extension).text
    assert score().counted.earned == 9
    post_confirmed(client_of(ta), url, extension)
    assert score().counted.earned == 12


def test_an_earlier_due_date_is_shown_first(new_try, solve, score, assignment, instructor, client_of):
    solve(new_try())
    form = {"source": source_of(due=-60), "revision": 0}
    page = client_of(instructor).post(url_of("file", assignment), form).text
    assert "Their score falls" in page
    assert "It is due sooner" in page
    post_confirmed(client_of(instructor), url_of("file", assignment), form)
    assignment.refresh_from_db()
    assert score().counted.earned == 0
