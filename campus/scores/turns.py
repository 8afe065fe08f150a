"""Each platform has one chain of short turns on the bulk worker, so it gets one request at a time.

A turn is claimed by its number, so a message that comes twice does nothing. If its message is lost or its
worker dies, the lease runs out and the sweep sends it again.
"""

import time
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from campus.models import Column, CourseLink, Delivery, Platform, ScoreChange
from campus.platforms.client import PlatformError
from campus.scores.comparison import compare_changed, compare_course
from campus.scores.deliveries import deliver, doubling_wait, due_deliveries, withdraw
from exams.grades.release_policy import feedback_by_exam
from exams.models import Exam

SECONDS_A_TURN = 2
BATCH = 200
LEASE = timedelta(seconds=60)  # longer than a turn whose last requests all time out
FAILURES_BEFORE_A_PAUSE = 3
LONGEST_PAUSE = timedelta(minutes=5)


def claim_turns() -> list[tuple[int, int]]:
    """The id and the next turn of each platform that is owed one."""
    now = timezone.now()
    claimed = []
    for pk, turn in _with_work().filter(next_turn_at__lte=now).values_list("pk", "turn"):
        if Platform.objects.filter(pk=pk, next_turn_at__lte=now).update(next_turn_at=now + LEASE):
            claimed.append((pk, turn))
    return claimed


def take_turn(platform_id: int, turn: int) -> None:
    claimed = Platform.objects.filter(pk=platform_id, turn=turn)
    if not claimed.update(turn=F("turn") + 1, next_turn_at=timezone.now() + LEASE):
        return
    ours = Platform.objects.filter(pk=platform_id, turn=turn + 1)
    for platform in ours:
        pause = _work(platform)
        ours.update(next_turn_at=timezone.now() + pause, failures=platform.failures, problem=platform.problem)


def end_pause(platform: Platform) -> None:
    """For staff who know that the platform is back."""
    paused = Platform.objects.filter(pk=platform.pk, failures__gt=0)
    paused.update(next_turn_at=timezone.now(), failures=0)


def _with_work() -> QuerySet[Platform]:
    changes = ScoreChange.objects.filter(member__link__platform=OuterRef("pk"))
    courses = CourseLink.objects.filter(platform=OuterRef("pk"), compare_at__lte=timezone.now())
    deliveries = due_deliveries().filter(column__link__platform=OuterRef("pk"))
    return Platform.objects.filter(Exists(changes) | Exists(courses) | Exists(deliveries))


def _work(platform: Platform) -> timedelta:
    """Returns how long to leave the platform alone."""
    compare_changed(platform)
    deadline = time.monotonic() + SECONDS_A_TURN
    for link in platform.links.filter(compare_at__lte=timezone.now()).order_by("compare_at"):
        compare_course(link)
        if time.monotonic() > deadline:
            break
    return _send_some(platform)


def _send_some(platform: Platform) -> timedelta:
    deadline = time.monotonic() + SECONDS_A_TURN
    for delivery in _next_batch(platform):
        try:
            deliver(platform, delivery)
        except PlatformError as error:
            Column.objects.filter(pk=delivery.column_id).update(failed_at=timezone.now())
            platform.failures, platform.problem = platform.failures + 1, str(error)
            if error.retry_after:
                return min(timedelta(seconds=error.retry_after), LONGEST_PAUSE)
            if platform.failures >= FAILURES_BEFORE_A_PAUSE:
                return doubling_wait(platform.failures, LONGEST_PAUSE)
        else:
            platform.failures, platform.problem = 0, ""
        if time.monotonic() > deadline:
            break
    return timedelta(0)


def _next_batch(platform: Platform) -> QuerySet[Delivery]:
    """The column that failed last goes last, since the fault may be its own."""
    due = due_deliveries().filter(column__link__platform=platform)
    # While they waited, an extension for someone else may have hidden the marks again.
    exams = Exam.objects.filter(pk__in=due.values("column__exam")).select_related("course")
    hidden = [pk for pk, shown in feedback_by_exam(list(exams)).items() if not shown.marks]
    withdraw(due.filter(column__exam__in=hidden))
    compared = due.filter(column__link__compare_at__gt=timezone.now()).select_related("column", "member")
    return compared.order_by(F("column__failed_at").asc(nulls_first=True), "due_at")[:BATCH]
