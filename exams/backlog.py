"""When a whole class runs out of time at once, its asking must not take the processor from its grading."""

from exams.models import Attempt

PAUSES = ((100, 30_000), (40, 10_000), (15, 3000), (5, 1000), (0, 0))  # by how many attempts wait


def pause_for_backlog() -> int:
    """The milliseconds that a page should let pass before it asks for marks."""
    waiting = Attempt.objects.filter(state=Attempt.State.WAITING).count()
    return next(pause for least, pause in PAUSES if waiting >= least)
