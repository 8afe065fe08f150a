from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.utils import timezone

from exams.grades.adjustments import adjust
from exams.grades.marking import grade_attempt
from exams.models import Grade
from exams.sitting.attempts import close_attempt
from mockterm.tasks import sweep
from review.regrades import new_marks
from review.regrades.actions import CannotRegrade, approve, discard, pause, resume, resume_stalled_regrades
from review.regrades.batches import MAX_TRIES, run_batch, run_until_idle
from review.regrades.models import Regrade
from tests.support.bank import add_question, answer
from tests.support.processes import eventually
from tests.support.regrades import FIXED, REWORDED, side_of, sit_right, totals


@pytest.fixture
def attempts(sitter):
    return [sit_right(sitter(f"student{n}")) for n in range(3)]


@pytest.fixture
def under_way(attempts, dry_run, monkeypatch):
    """A regrade that has dealt with one attempt of the three."""
    monkeypatch.setattr(new_marks, "BATCH", 1)
    regrade = dry_run(FIXED)
    approve(regrade)
    regrade.refresh_from_db()
    run_batch(regrade.pk, regrade.turn)
    regrade.refresh_from_db()
    return regrade


def earned(attempts):
    return sorted(totals(attempt)[0] for attempt in attempts)


def after_reading_answers(action):
    """Does something between a worker's reading of the answers and its saving of their grades."""
    pending = [action]

    def wrapper(execute, sql, params, many, context):
        if pending and sql.startswith('SELECT "exams_answer"'):
            pending.pop()()
        return execute(sql, params, many, context)

    return connection.execute_wrapper(wrapper)


def test_it_can_be_paused_and_resumed(under_way, attempts):
    pause(under_way)
    assert not run_batch(under_way.pk, under_way.turn)
    assert earned(attempts) == [0, 0, 4]
    under_way.refresh_from_db()
    resume(under_way)
    run_until_idle(under_way)
    assert (under_way.state, earned(attempts), Grade.objects.count()) == ("done", [4, 4, 4], 12)


def test_a_batch_that_is_paused_in_mid_course_saves_nothing(under_way, attempts):
    with after_reading_answers(lambda: pause(under_way)):
        run_batch(under_way.pk, under_way.turn)
    assert earned(attempts) == [0, 0, 4]


def test_a_message_delivered_twice_does_one_batch(under_way, attempts):
    assert [run_batch(under_way.pk, under_way.turn) for _ in range(2)] == [True, False]
    assert earned(attempts) == [0, 4, 4]


def test_discarding_the_rest_keeps_what_was_done_and_a_new_regrade_finishes(under_way, attempts, regrade_to):
    discard(under_way)
    assert (earned(attempts), under_way.effects.count()) == ([0, 0, 4], 1)
    regrade_to(FIXED)
    assert earned(attempts) == [4, 4, 4]


def test_an_override_made_during_a_batch_stands(attempts, dry_run, ta):
    regrade = dry_run(FIXED)
    approve(regrade)
    item = attempts[0].items.get()
    area = item.variant.content.part("area")
    with after_reading_answers(lambda: adjust(item, area, Decimal(1), "Because.", ta.user)):
        run_until_idle(regrade)
    assert (regrade.state, earned(attempts)) == ("done", [1, 4, 4])


def test_a_worker_that_has_read_the_old_key_saves_no_grade(sitter, regrade_to):
    attempt = sitter("student")
    answer(attempt, area=str(side_of(attempt) ** 2))
    close_attempt(attempt.pk)
    with after_reading_answers(lambda: regrade_to(FIXED)):
        grade_attempt(attempt.pk)
    assert not Grade.objects.exists()
    grade_attempt(attempt.pk)
    assert totals(attempt) == (4, 12)


def test_a_batch_that_keeps_failing_pauses_the_regrade_and_says_why(under_way):
    under_way.corrections.update(data={"not": "content"})
    run_until_idle(under_way)
    assert (under_way.paused, under_way.tries) == (True, MAX_TRIES)
    assert "ValidationError" in under_way.error


def test_a_dry_run_of_a_version_since_replaced_cannot_be_applied(attempts, dry_run, course):
    regrade = dry_run(FIXED)
    add_question("square", REWORDED, course, variants=2)
    with pytest.raises(CannotRegrade, match="has since changed"):
        approve(regrade)


def test_the_sweep_rings_only_for_a_stalled_regrade(under_way, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as rung:
        resume_stalled_regrades()
    assert not rung
    Regrade.objects.update(touched_at=timezone.now() - timedelta(minutes=1))
    with django_capture_on_commit_callbacks() as rung:
        resume_stalled_regrades()
        resume_stalled_regrades()
    assert len(rung) == 1


def test_a_real_worker_finishes_what_a_killed_one_had_claimed(worker, under_way, attempts):
    Regrade.objects.update(turn=under_way.turn + 1, tries=1, touched_at=timezone.now() - timedelta(minutes=1))
    sweep()
    with worker():
        eventually(Regrade.objects.filter(state="done").exists)
    assert (earned(attempts), Grade.objects.count()) == ([4, 4, 4], 12)
