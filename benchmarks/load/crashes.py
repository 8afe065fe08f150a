"""What a run on several machines loses midway: one web server, and one worker. Neither comes back."""

import time
from contextlib import closing

from django.db import connection

from benchmarks.stack import Stack
from tests.support.processes import eventually


def crash_one_of_each(stack: Stack, deadline: float, hold: int) -> None:
    """The web server dies while everyone is saving, and the worker while the papers are being graded."""
    from exams.models import Attempt

    time.sleep(max(0, deadline - hold / 2 - time.time()))
    stack.services["web"].kill()
    time.sleep(max(0, deadline - time.time()))
    with closing(connection):  # this thread's own
        graded = Attempt.objects.filter(state=Attempt.State.GRADED)
        eventually(lambda: graded.count() >= len(stack.students) // 4, pause=0.05)
    stack.services["worker"].kill()
