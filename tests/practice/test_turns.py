"""One student's checks are marked one at a time."""

from datetime import timedelta

import pytest
from celery.exceptions import SoftTimeLimitExceeded
from django.utils import timezone

from exams.models import MAX_TRIES
from practice import tasks
from practice.drills.checks import request_check, resend_overdue_checks
from practice.drills.new_drill import start_drill
from practice.models import Check
from tests.support.bank import answer


@pytest.fixture
def queue(monkeypatch):
    ids = []
    monkeypatch.setattr(tasks.mark, "delay_on_commit", ids.append)
    return ids


def ask_for_a_check(student):
    drill = start_drill(student, ["two-suppliers"])
    answer(drill.attempt, faulty="0.5")
    return request_check(drill, drill.item.answers.get())


def test_many_checks_of_one_student_hold_up_another_no_more_than_one(member, student, exam, queue):
    first, *rest = (ask_for_a_check(student) for _ in range(3))
    other = ask_for_a_check(member("other"))
    queue[:3] = reversed(queue[:3])  # as when a second process takes the later ones while the first is marked
    while queue:
        tasks.mark(queue.pop(0))
    assert list(Check.objects.exclude(grade=None).order_by("grade")) == [first, other, *rest]


def test_the_sweep_sends_each_students_first_that_has_not_failed(student, exam, queue):
    failed, first, _ = (ask_for_a_check(student) for _ in range(3))
    queue.clear()
    Check.objects.filter(pk=failed.pk).update(tries=MAX_TRIES)
    Check.objects.update(sent_at=timezone.now() - timedelta(minutes=1))
    resend_overdue_checks()
    assert queue == [first.pk]


def test_a_busy_machine_fails_no_check(student, exam, monkeypatch):
    def run_out_the_clock(keys, texts):
        raise SoftTimeLimitExceeded

    check = ask_for_a_check(student)
    with monkeypatch.context() as busy:
        busy.setattr("exams.grades.marking.mark_question", run_out_the_clock)
        for _ in range(MAX_TRIES):
            tasks.mark(check.pk)
    tasks.mark(check.pk)
    assert Check.objects.get().grade.verdict == "incorrect"
