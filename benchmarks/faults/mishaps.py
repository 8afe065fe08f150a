"""What the drill does to a running site. Each puts back what it stopped, as a restart policy would."""

import signal
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from uuid import UUID

import psutil
from django.db import connection, transaction
from redis import Redis

from benchmarks.stack import Stack
from tests.support.visitor import Visitor

Mishap = Callable[[Stack, float], None]  # takes the seconds for which it lasts


def kill_the_worker_in_mid_task(stack: Stack, seconds: float) -> None:
    """Freezes it first, to be sure that it has claimed an attempt and not finished it."""
    from exams.models import Attempt

    worker, claimed = stack.services["worker"], Attempt.objects.filter(state=Attempt.State.GRADING, tries=1)
    family, give_up = worker.family(), time.monotonic() + 60
    while True:
        assert time.monotonic() < give_up, "The worker was never caught in a task"
        if claimed.exists():
            _signal(family, signal.SIGSTOP)
            time.sleep(0.1)
            if claimed.exists():
                break
            _signal(family, signal.SIGCONT)
        time.sleep(0.002)
    worker.kill()
    time.sleep(seconds)
    worker.start()


def wedge_the_worker(stack: Stack, seconds: float) -> None:
    """Its grading processes hang, and nobody puts them back."""
    _signal(_graders(stack), signal.SIGSTOP)
    time.sleep(seconds)


def starve_the_graders(stack: Stack) -> None:
    """They get so little of the processor that the time limit ends turn after turn."""
    from exams.models import MAX_TRIES
    from exams.tasks import grade

    for _ in range(MAX_TRIES + 1):
        graders = _graders(stack)
        _signal(graders, signal.SIGSTOP)
        time.sleep(grade.soft_time_limit + 2)
        _signal(graders, signal.SIGCONT)
        time.sleep(0.5)


def kill_the_web_server_in_mid_request(stack: Stack, seconds: float) -> None:
    """Holds the saves up inside their transactions, then lets them race with the kill."""
    from exams.models import Attempt

    web = stack.services["web"]
    family = web.family()
    with transaction.atomic():
        list(Attempt.objects.filter(state=Attempt.State.OPEN).select_for_update(no_key=True))
        time.sleep(1)
    time.sleep(0.003)
    _signal(family, signal.SIGKILL)
    web.kill()
    time.sleep(seconds)
    web.start()


@contextmanager
def redis_stopped(stack: Stack) -> Iterator[None]:
    stack.services["Redis"].kill()
    yield
    stack.services["Redis"].start()


@contextmanager
def redis_frozen(stack: Stack) -> Iterator[None]:
    """Worse than stopped: connections hang, and are not refused."""
    _signal(stack.services["Redis"].family(), signal.SIGSTOP)
    yield
    _signal(stack.services["Redis"].family(), signal.SIGCONT)


def flush_the_broker(stack: Stack, seconds: float) -> None:
    """Over and over, so that tasks are lost whenever they are sent."""
    end = time.monotonic() + seconds
    if "Redis" in stack.services:
        broker = Redis.from_url(stack.services["Redis"].url)
        flush = broker.flushall
    else:
        broker = sqlite3.connect(stack.folder / "broker.sqlite3", isolation_level=None)
        flush = partial(broker.execute, "DELETE FROM message")
    graders = stack.services["worker"].family() if "Redis" in stack.services else []
    with closing(broker):
        _signal(graders, signal.SIGSTOP)  # else Redis hands each task over before it can be lost
        while time.monotonic() < end:
            flush()
            time.sleep(0.02)
        _signal(graders, signal.SIGCONT)


def crash_postgresql(stack: Stack, seconds: float) -> None:
    connection.close()
    stack.services["PostgreSQL"].kill()
    time.sleep(seconds)
    stack.services["PostgreSQL"].start()


def deliver_tasks_twice(stack: Stack, seconds: float) -> None:
    """To two grading processes: for attempts that wait, are being graded, and have just been."""
    from exams.models import Attempt
    from exams.tasks import grade

    end = time.monotonic() + seconds
    while time.monotonic() < end:
        newest = Attempt.objects.exclude(closed_at=None).order_by("-closed_at")
        for attempt_id in 2 * list(newest.values_list("pk", flat=True)[:2]):
            grade.delay(attempt_id)
        time.sleep(0.1)


def submit_a_poisoned_attempt(stack: Stack) -> UUID:
    """No answer is known to crash the grader, so this one's key is damaged instead. Uses up one student."""
    from exams.models import Item
    from tests.support.bank import spoil_first_key

    student = Visitor(stack.port, stack.students.pop())
    url = student.ask(stack.start_path, {}).headers["Location"]
    item = Item.objects.get(position=1)
    variant = item.variant
    student.ask(f"{url}1/{variant.content.parts[0].name}/save/", {"text": "1", "replaces": 0})
    variant.pk, variant.fingerprint, variant.in_pool = None, "damaged", False
    spoil_first_key(variant)
    Item.objects.filter(pk=item.pk).update(variant=variant)
    student.ask(f"{url}submit/", {})
    return item.attempt_id


def mishaps(*, embedded: bool) -> list[Mishap]:
    production = [] if embedded else [crash_postgresql]
    killing = [kill_the_worker_in_mid_task, kill_the_web_server_in_mid_request]
    return [deliver_tasks_twice, *killing, flush_the_broker, *production]


def _graders(stack: Stack) -> list[psutil.Process]:
    workers = stack.services["worker"].process.children()
    return [child for each in workers if "marks" in " ".join(each.cmdline()) for child in each.children()]


def _signal(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
