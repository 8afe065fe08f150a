"""What a second grading process adds: the class's papers are graded again, with nothing else to do."""

from django.utils import timezone

from benchmarks.stack import Stack
from tests.support.processes import eventually

MOST_PAPERS = 400


def papers_a_second(stack: Stack) -> dict[int, float]:
    """By the number of processes. The order evens out a machine whose speed drifts."""
    rates = {1: 0.0, 2: 0.0}
    for processes in (1, 2, 2, 1):
        rates[processes] += _rate(stack, processes) / 2
    return rates


def _rate(stack: Stack, processes: int) -> float:
    from exams.models import Attempt, Grade
    from exams.tasks import grade

    worker = stack.services["worker"]
    worker.stop()
    ids = list(Attempt.objects.order_by("pk").values_list("pk", flat=True)[:MOST_PAPERS])
    papers = Attempt.objects.filter(pk__in=ids)
    Grade.objects.filter(item__attempt__in=ids).delete()
    papers.update(state=Attempt.State.WAITING, state_since=timezone.now(), tries=0, earned=None)
    for attempt_id in ids:
        grade.delay(attempt_id)
    worker.command[-1] = str(processes)
    worker.start()
    eventually(lambda: not papers.exclude(state=Attempt.State.GRADED).exists(), pause=1)
    first, *rest = sorted(papers.values_list("state_since", flat=True))
    return len(rest) / (rest[-1] - first).total_seconds()
