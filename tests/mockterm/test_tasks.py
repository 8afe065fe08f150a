"""Each task names its queue, and an upgrade loses no message that a release left on the broker."""

from datetime import timedelta
from importlib import import_module
from inspect import signature

import pytest
from django.utils import timezone

from exams.models import Attempt
from exams.sitting.attempts import close_attempt, start_attempt
from mockterm.celery import QUEUE_OF_TASK, app
from practice.drills.checks import request_check
from practice.drills.new_drill import start_drill
from practice.models import Check
from questions.models import Version
from questions.versions import publish
from review.regrades.actions import start_regrade
from review.regrades.models import Regrade
from review.results.models import Analysis
from tests.support.bank import QUESTIONS, add_question, answer, set_deadline
from tests.support.processes import eventually
from tests.support.regrades import FAULTY, FIXED, sit_right

# What release 0.1.0 sends: each task's name, its queue and its arguments. Never edit these.
RELEASED = {
    "exams.tasks.grade": ("marks", ["an attempt's id", "another's"]),
    "practice.tasks.mark": ("marks", ["a check's id"]),
    "mockterm.tasks.sweep": ("marks", []),
    "mockterm.tasks.ping": ("bulk", []),
    "mockterm.tasks.tidy": ("bulk", []),
    "mockterm.demo.tasks.simulate_class": ("bulk", []),
    "questions.tasks.fill_pools": ("bulk", []),
    "review.tasks.regrade": ("bulk", ["a regrade's id", "its turn"]),
    "review.results.tasks.refresh": ("bulk", ["an exam's id"]),
    "review.results.tasks.refresh_recent": ("bulk", []),
}


@pytest.fixture
def tasks():
    """Ours, by name."""
    app.autodiscover_tasks(force=True)
    app.autodiscover_tasks(["review.results"], force=True)
    import_module("mockterm.demo.tasks")
    others = ("celery.", "tests.")
    return {name: task for name, task in app.tasks.items() if not task.run.__module__.startswith(others)}


def send_as_released(name, *arguments):
    queue, _ = RELEASED[name]
    app.send_task(name, arguments, queue=queue)


def empty_the_broker():
    with app.connection_for_write() as connection:
        for queue in "marks", "bulk":
            connection.default_channel.queue_purge(queue)


def test_every_task_names_a_queue_that_has_a_worker(tasks):
    assert tasks.keys() == QUEUE_OF_TASK.keys()
    assert set(QUEUE_OF_TASK.values()) == {"marks", "bulk"}


def test_the_scheduler_sends_only_tasks_that_exist(tasks):
    assert {entry["task"] for entry in app.conf.beat_schedule.values()} <= tasks.keys()


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_task_keeps_its_name_queue_and_arguments(tasks, name):
    queue, arguments = RELEASED[name]
    assert app.amqp.router.route({}, name)["queue"].name == queue
    signature(tasks[name].run).bind(*arguments)


def test_a_worker_does_what_a_release_left_on_the_broker(worker, course, exam, student, instructor, member):
    """There is no scheduler, so no sweep can stand in for a message that is lost."""
    handed_in = [close_attempt(start_attempt(member(name), exam).pk).pk for name in ("ana", "ben")]
    add_question("again", QUESTIONS["overfitting"], course)
    drill = start_drill(student, ["again"])
    answer(drill.attempt, gap="1")
    check = request_check(drill, drill.item.answers.get())
    add_question("square", FAULTY, course, variants=2)
    source = "{title: Squares, sections: [{questions: square, points: 3}]}"
    squares = course.exams.create(slug="squares", source=source)
    sit_right(start_attempt(student, squares))
    add_question("square", FIXED, course, variants=2)
    regrade = start_regrade(course, "square")
    undrawn = publish(course, "undrawn", FIXED, trusted=True)
    instructor.uploads.create(name="old.csv", data=b"", created_at=timezone.now() - timedelta(days=1))
    empty_the_broker()

    send_as_released("exams.tasks.grade", *handed_in)
    send_as_released("practice.tasks.mark", check.pk)
    send_as_released("mockterm.tasks.tidy")
    send_as_released("review.tasks.regrade", regrade.pk, regrade.turn)
    send_as_released("review.results.tasks.refresh", exam.pk)
    send_as_released("questions.tasks.fill_pools")
    with worker("--no-scheduler"):
        eventually(lambda: Attempt.objects.filter(pk__in=handed_in, state="graded").count() == 2)
        eventually(lambda: Check.objects.get(pk=check.pk).grade)
        eventually(lambda: not instructor.uploads.exists())
        eventually(lambda: Regrade.objects.get().state == Regrade.State.READY)
        eventually(lambda: Analysis.objects.filter(exam=exam).exists())
        eventually(lambda: Version.objects.get(pk=undrawn.pk).pool_size)

        # These two ask for the same work as those above, so they come last.
        expired = start_attempt(student, exam)
        set_deadline(expired, -60)
        send_as_released("mockterm.tasks.sweep")
        send_as_released("review.results.tasks.refresh_recent")
        eventually(lambda: Attempt.objects.get(pk=expired.pk).is_graded)
        eventually(lambda: Analysis.objects.filter(exam=squares, made_at__isnull=False).exists())
