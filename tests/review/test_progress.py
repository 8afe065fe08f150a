import csv
from datetime import timedelta
from io import StringIO

import pytest
from django.urls import reverse
from django.utils import timezone

from exams.grades.adjustments import adjust
from exams.models import Attempt
from exams.sitting.attempts import start_attempt
from practice.drills.checks import request_check
from practice.drills.marking import mark_check
from practice.drills.new_drill import start_drill
from practice.drills.solutions import reveal_steps
from practice.progress.overview import Overview
from review.progress import refresh
from review.progress.models import ClassProgress, StudentProgress
from tests.support.bank import answer, item_with, keys_of, sit
from tests.support.exams import set_terms
from tests.support.progress import refresh_progress

RIGHT, OPPOSITE = "{}", "1 - ({})"


def practise(student, pattern=RIGHT, days_ago=0):
    drill = start_drill(student, ["two-suppliers"])
    answer(drill.attempt, faulty=pattern.format(keys_of(drill.attempt)["faulty"]))
    mark_check(request_check(drill, drill.item.answers.get()).pk)
    Attempt.objects.filter(pk=drill.pk).update(started_at=timezone.now() - timedelta(days=days_ago))


@pytest.fixture
def page(exam, ta, client_of):
    return lambda name, *args, **query: client_of(ta).get(reverse(name, args=[ta.course_id, *args]), query)


def test_the_class_has_the_mastery_that_its_students_see(exam, course, student, member, ta, monkeypatch):
    monkeypatch.setattr(refresh, "BATCH", 1)
    other = member("other")
    practise(student, OPPOSITE, days_ago=14)
    practise(student)
    practise(other)
    practise(ta, OPPOSITE)
    table = refresh_progress(course).report.mastery
    assert [(row.topic, row.students) for row in table.rows] == [("probability", 2), ("probability/bayes", 2)]
    first, rested, latest = table.rows[0].percents
    own = [Overview(each).areas()[0][0].percent for each in (student, other)]
    assert first == rested < latest == round(sum(own) / 2)


def test_a_slip_is_counted_by_students_and_is_forgotten(page, course, student, member):
    for who, days_ago in [(student, 0), (student, 1), (member("other"), 2), (member("long ago"), 40)]:
        practise(who, OPPOSITE, days_ago)
    [slip] = refresh_progress(course).report.slips
    assert (slip.students, slip.times) == (2, 3)
    assert "2 students" in page("review:mastery").text
    assert "2 times" in page("review:student", student.pk).text


def test_who_is_stuck_has_stopped_or_never_began(page, course, member):
    names = ("stuck", "recovered", "stopped", "looked")
    stuck, recovered, stopped, looked = (member(f"{name}-student") for name in names)
    for _ in range(4):
        practise(stuck, OPPOSITE)
        practise(recovered, OPPOSITE)
    practise(recovered)
    practise(stopped, days_ago=8)
    reveal_steps(start_drill(looked, ["two-suppliers"]), 1)
    refresh_progress(course)

    def listed(**query):
        return [row.enrolment for row in page("review:needs_help", **query).context["page"]]

    assert listed() == [stuck, stopped]
    assert listed(show="never") == [looked]
    assert listed(q="recovered") == [recovered]


def test_the_figures_follow_a_release_and_a_staff_mark(exam, course, student, ta):
    set_terms(exam, show_solutions="never")
    attempt = sit(start_attempt(student, exam), faulty="0.987")
    assert not refresh_progress(course).report.mastery.rows
    set_terms(exam)
    before = refresh_progress(course).report.mastery.rows[0].percents
    item = item_with(attempt, "faulty")
    adjust(item, item.variant.content.part("faulty"), 6, "Right after all.", ta.user)
    assert refresh_progress(course).report.mastery.rows[0].percents > before


def test_a_lost_or_repeated_message_does_no_harm(page, course, student):
    practise(student)
    assert "Working out" in page("review:mastery").text
    assert refresh.request_refresh(course) is None
    assert refresh.refresh_batch(course.pk, 0) == student.pk
    assert refresh.refresh_batch(course.pk, 0) is None
    ClassProgress.objects.update(touched_at=timezone.now() - refresh.ASK_AGAIN_AFTER)
    refresh.refresh_batch(course.pk, refresh.request_refresh(course).done_up_to)
    assert "As of" in page("review:mastery").text
    assert StudentProgress.objects.get().practised == 1


def test_participation_counts_checks_within_the_dates(page, student, member):
    member("=idle")
    for days_ago in (0, 0, 7, 30):
        practise(student, OPPOSITE, days_ago)
    start_drill(student, ["two-suppliers"])
    first = timezone.now().date() - timedelta(days=10)
    file = page("review:participation", format="csv", first=first).getvalue().decode("utf-8-sig")
    columns = ("Name", "Questions practised", "Days", "Weeks")
    rows = [[row[column] for column in columns] for row in csv.DictReader(StringIO(file))]
    assert rows == [["'=idle", "0", "0", "0"], ["student", "3", "2", "2"]]
    assert (
        "cannot come before"
        in page("review:participation", format="csv", first=first, last="2001-01-01").text
    )


def test_students_are_told(exam, student, client_of):
    for name in ("practice:home", "practice:topics"):
        assert (
            "staff can see your practice" in client_of(student).get(reverse(name, args=[exam.course_id])).text
        )
