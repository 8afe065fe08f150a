"""When a whole class runs out of time at once, its asking must not take the processor from its grading."""

from datetime import timedelta

from django.utils import timezone

from exams.models import Attempt

PAUSES = ((400, 14_000), (200, 8000), (100, 4000), (20, 2000), (0, 0))  # by how many attempts wait
RUSH = timedelta(minutes=1)


def pause_for_backlog() -> int:
    """The milliseconds that a page should let pass before it asks again whether its marks are there."""
    return _pause(closed_within=timedelta(days=1))


def pause_for_rush() -> int:
    """As `pause_for_backlog`, but only while a class is handing in, and not because the worker is away."""
    return _pause(closed_within=RUSH)


def _pause(closed_within: timedelta) -> int:
    waiting = Attempt.objects.filter(
        state=Attempt.State.WAITING, closed_at__gt=timezone.now() - closed_within
    ).count()
    return next(pause for least, pause in PAUSES if waiting >= least)
