"""No course can fill the bulk queue, or keep the bulk worker to itself."""

from collections import deque
from datetime import timedelta

import pytest
from django.utils import timezone

from exams.sitting.attempts import start_attempt
from mockterm.celery import Doorbell
from questions import pools
from questions.models import PoolChain, Question, Version
from questions.pool_turns import end_turn, next_in_turn
from questions.pools import drawable_versions, fill_neediest_pool
from questions.tasks import fill_pools, resume_stalled_pools
from questions.versions import publish
from review.regrades.actions import discard, start_regrade
from review.regrades.models import Regrade
from review.results.latest import analyses_of
from review.results.models import Analysis
from tests.support.authoring import DOUBLING, own, work
from tests.support.bank import add_question, sit
from tests.support.regrades import FAULTY, FIXED

MANY = DOUBLING.replace("to: 8", "to: 900")


class Queue(deque):
    """Stands between the tasks and the broker, so that a test can count the messages."""

    def run_next(self):
        task, arguments = self.popleft()
        task(*arguments)

    def run_all(self):
        """Returns the length of the queue after each message."""
        lengths = []
        while self:
            self.run_next()
            lengths.append(len(self))
        return lengths


@pytest.fixture
def queue(monkeypatch, settings):
    settings.POOL_SIZE = 6
    queue = Queue()
    monkeypatch.setattr(Doorbell, "delay_on_commit", lambda task, *arguments: queue.append((task, arguments)))
    return queue


@pytest.fixture
def no_time(monkeypatch):
    """Every variant uses up its batch's time, as a slow one does."""
    monkeypatch.setattr(pools, "BATCH_SECONDS", 0)


def takes(seconds, drawn=1):
    """The version whose turn it is has a batch that lasts this long."""
    version = next_in_turn(drawable_versions())
    end_turn(version, timedelta(seconds=seconds), drawn, drawable_versions())
    return version


def test_a_batch_ends_when_its_time_is_up_and_the_next_carries_on(course, no_time):
    version = publish(course, "doubling", DOUBLING, trusted=False)
    fill_neediest_pool()
    version.refresh_from_db()
    assert (version.pool_size, version.exhausted, version.passed) == (1, False, False)
    work()
    assert (own(course).current.pool_size, own(course).current.exhausted) == (6, True)


def test_a_built_in_correction_is_not_dealt_from_a_batch_that_was_cut_short(course, queue, no_time):
    old = add_question("doubling", MANY, variants=1)
    new = publish(None, "doubling", MANY.replace("Double it.", "Double that."), trusted=True)
    fill_neediest_pool()
    assert (new.pool.count(), Question.objects.get().current) == (1, old)
    work()
    assert (new.pool.count(), Question.objects.get().current) == (6, new)


def test_built_in_corrections_take_turns_with_a_course_but_first_variants_do_not(course):
    add_question("corrected", MANY, variants=1)
    correction = publish(None, "corrected", DOUBLING, trusted=True)
    assert takes(600) == correction
    own_question = publish(course, "own", MANY, trusted=False)
    assert takes(1) == own_question
    brand_new = publish(None, "new", MANY, trusted=True)
    assert takes(1) == brand_new


def test_there_is_one_chain_however_often_it_is_asked_for(course, queue, no_time):
    version = publish(course, "doubling", DOUBLING, trusted=False)
    queue.extend([(fill_pools, ())] * 68)
    for _ in range(2 * 69):
        queue.run_next()
    assert (len(queue), version.pool.count()) == (1, 1)
    assert max(queue.run_all()) == 1
    assert own(course).current == version


@pytest.mark.parametrize("is_lost", [True, False], ids=["lost", "only late"])
def test_the_sweep_mends_a_stalled_chain_and_starts_no_second(course, queue, no_time, is_lost):
    publish(course, "doubling", DOUBLING, trusted=False)
    queue.run_next(), queue.run_next()
    resume_stalled_pools()
    assert len(queue) == 1
    if is_lost:
        queue.clear()
    PoolChain.objects.update(touched_at=timezone.now() - timedelta(minutes=1))
    resume_stalled_pools(), resume_stalled_pools()
    assert len(queue) == (1 if is_lost else 2)
    assert max(queue.run_all()[3:]) == 1
    assert own(course).current


def test_a_slow_course_waits_until_another_could_have_had_as_long(course, outsider):
    quick = publish(outsider.course, "quick", MANY, trusted=False)
    assert takes(1) == quick
    slow = [publish(course, f"slow-{number}", MANY, trusted=False) for number in range(3)]
    assert takes(600) in slow
    assert [takes(1), takes(1), takes(900)] == [quick] * 3
    assert takes(600) in slow


def test_in_one_course_a_quick_question_goes_before_a_newer_slow_one(course):
    quick, slow = (publish(course, slug, MANY, trusted=False) for slug in ("quick", "slow"))
    assert [takes(7), takes(2, drawn=25), takes(2, drawn=25)] == [slow, quick, quick]


def test_a_pool_gives_way_to_another_courses_checks_but_not_for_ever(course, outsider):
    small = add_question("small", MANY, outsider.course)
    Version.objects.update(exhausted=False, next_turn_at=timezone.now())
    new = publish(course, "new", MANY, trusted=False)
    assert [takes(1), takes(600), takes(1)] == [new, new, small]


@pytest.fixture
def three_exams(course, student):
    exams = []
    for slug in "a", "b", "c":
        add_question(slug, FAULTY, course, variants=2)
        source = f"{{title: Quiz, sections: [{{questions: {slug}, points: 3}}]}}"
        exams.append(course.exams.create(slug=slug, source=source))
        sit(start_attempt(student, exams[-1]))
        add_question(slug, FIXED, course, variants=2)
    return exams


def test_a_courses_regrades_hold_one_place_in_the_queue(course, three_exams, queue):
    for exam in three_exams:
        start_regrade(course, exam.slug)
    assert max(queue.run_all()[2:]) == 1
    assert {regrade.state for regrade in Regrade.objects.all()} == {Regrade.State.READY}


@pytest.mark.parametrize("is_next_door", [True, False])
def test_a_regrade_rests_after_a_long_batch_and_longest_while_another_course_publishes(
    course, outsider, three_exams, queue, monkeypatch, is_next_door
):
    monkeypatch.setattr("review.tasks.LONG_BATCH_SECONDS", 0)
    monkeypatch.setattr("review.tasks.LONGEST_REST_SECONDS", 600)
    publish(outsider.course if is_next_door else course, "new", MANY, trusted=False)
    queue.clear()
    later = []
    monkeypatch.setattr(
        Doorbell, "apply_async", lambda task, *sent, countdown: later.append((*sent, countdown))
    )
    regrade = start_regrade(course, "a")
    assert queue.run_all() == [0]
    [(arguments, rest)] = later
    assert arguments == (regrade.pk, 1)
    assert rest > 0
    assert (rest == 600) == is_next_door


def test_a_regrade_does_not_wait_for_one_that_was_discarded(course, three_exams, queue):
    first, second = (start_regrade(course, slug) for slug in "ab")
    discard(first)
    queue.run_all()
    second.refresh_from_db()
    assert second.state == Regrade.State.READY


def test_a_courses_analyses_hold_one_place_in_the_queue(three_exams, queue):
    analyses_of(three_exams)
    assert [len(queue), *queue.run_all()] == [1, 1, 1, 0]
    assert Analysis.objects.filter(asked_at=None).exclude(made_at=None).count() == 3
