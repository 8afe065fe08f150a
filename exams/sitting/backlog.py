"""How long a page waits before it asks again for its marks.

When a whole class runs out of time at once, its asking must not take the processor from its grading. So a
page asks seldom while its paper is far down the queue, and more often as its turn nears.
"""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from exams.models import Attempt

PAUSES = ((600, 16_000), (200, 8000), (20, 4000), (0, 0))  # students ahead, and milliseconds
RUSH = timedelta(minutes=1)


def pause_for_backlog(attempt: Attempt) -> int:
    """In milliseconds. There is no pause once the attempt's turn has come."""
    if attempt.state != Attempt.State.WAITING:
        return 0
    since = attempt.state_since
    earlier = Q(state_since__lt=since) | Q(state_since=since, pk__lt=attempt.pk)
    waiting = Attempt.objects.filter(earlier, state=Attempt.State.WAITING)
    ahead = waiting.values("enrolment").distinct().count()  # each student gets one turn
    return next(pause for least, pause in PAUSES if ahead >= least)


def pause_for_rush(attempt: Attempt) -> int:
    """The backlog's pause, but only just after closing. A longer wait may mean that the worker is away."""
    if attempt.closed_at and timezone.now() - attempt.closed_at < RUSH:
        return pause_for_backlog(attempt)
    return 0
