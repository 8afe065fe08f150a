"""What the stack's own course feels while somebody in another is a nuisance."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from statistics import median
from uuid import uuid4

from django.db import connection
from django.utils import timezone

from benchmarks.faults import one_author, one_student
from benchmarks.faults.figures import Figure, announce
from benchmarks.faults.scene import Nuisance, Scene
from benchmarks.faults.students import Ledger, sitting
from benchmarks.stack import Stack
from tests.support.processes import eventually

SAVE_TIMES, MARK_SECONDS, BULK_SECONDS = 3, 5, 30
CI_TIMES, CI_SAVE_MS = 4, 1000  # the short drill shares a noisy machine, so it catches only a stall
STUDENTS, PATIENCE = 3, 150

# Each module's nuisances, by who causes them.
NUISANCES: dict[str, Sequence[Nuisance]] = {
    "one student": one_student.NUISANCES,
    "one author": one_author.NUISANCES,
}


@dataclass(frozen=True)
class Waits:
    save_ms: float  # the median
    slowest_save_ms: float
    mark: float  # the slowest, in seconds like the rest
    analysis: float
    publishing: float


def beside_nuisances(site: str, stack: Stack, short: bool, named: str = "") -> list[Figure]:
    """Of each nuisance whose name, or whose group's, holds `named`. The short drill runs a group at once."""
    rounds = {}
    for group, nuisances in NUISANCES.items():
        chosen = [each for each in nuisances if named in group or named in each.__name__]
        if not short:
            rounds |= {each.__name__.replace("_", " "): [each] for each in chosen}
        elif chosen:
            rounds[group] = chosen
    quiet = _waits(site, stack, short, [], [])
    figures = _figures("With no nuisance", quiet, quiet, short)
    for name, nuisances in rounds.items():
        scenes = [Scene.in_a_new_course(stack, short) for _ in nuisances]
        figures += _figures(f"Beside “{name}”", _waits(site, stack, short, nuisances, scenes), quiet, short)
        figures += [figure for scene in scenes for figure in scene.figures]
    return figures


def _figures(when: str, waits: Waits, quiet: Waits, short: bool) -> list[Figure]:
    times, extra_ms = (CI_TIMES, CI_SAVE_MS) if short else (1, 0)
    return [
        (f"{when}: median save, ms", waits.save_ms, SAVE_TIMES * quiet.save_ms + extra_ms),
        (f"{when}: slowest save, ms", waits.slowest_save_ms, None),
        (f"{when}: slowest mark, s", waits.mark, times * MARK_SECONDS),
        (f"{when}: analysis, s", waits.analysis, times * BULK_SECONDS),
        (f"{when}: publishing, s", waits.publishing, times * BULK_SECONDS),
    ]


def _waits(site: str, stack: Stack, short: bool, nuisances: Sequence[Nuisance], scenes: list[Scene]) -> Waits:
    """One question is published just before the nuisances begin, and one once they are under way."""
    from exams.models import Attempt

    ledger = Ledger()
    with ThreadPoolExecutor() as authors, ExitStack() as under_way:
        publishing = [] if short else [authors.submit(_publishing_seconds, stack)]
        for nuisance, scene in zip(nuisances, scenes, strict=True):
            announce(site, nuisance)
            under_way.enter_context(nuisance(scene))
        publishing.append(authors.submit(_publishing_seconds, stack))
        with sitting(stack, ledger, STUDENTS):
            eventually(lambda: ledger.submitted, PATIENCE)
            _wait_for_marks(ledger.submitted[:1])
            analysis = analysis_seconds(stack)
            time.sleep(0 if short else 15)
            slowest_publishing = max(each.result() for each in publishing)
        _wait_for_marks(ledger.submitted)
    submitted = Attempt.objects.filter(pk__in=ledger.submitted)
    marks = [(each.state_since if each.is_graded else timezone.now()) - each.closed_at for each in submitted]
    saves = [1000 * seconds for seconds in ledger.seconds["save"]]
    return Waits(median(saves), max(saves), max(marks).total_seconds(), analysis, slowest_publishing)


def _wait_for_marks(attempt_ids: list[str]) -> None:
    from exams.models import Attempt

    ungraded = Attempt.objects.filter(pk__in=attempt_ids).exclude(state=Attempt.State.GRADED)
    _seconds_until(lambda: not ungraded.exists())


def analysis_seconds(stack: Stack) -> float:
    """Asks as the exam's results page does, after new marks have made the analysis out of date."""
    from review.results.latest import analyses_of

    exam, asked_at = stack.course.exams.get(slug="load"), timezone.now()

    def is_new() -> bool:
        made_at = analyses_of([exam])[exam].made_at
        return made_at is not None and made_at > asked_at

    return _seconds_until(is_new)


def _publishing_seconds(stack: Stack) -> float:
    """Until a quick question can be dealt. It is then withdrawn, so that its pool is no more work."""
    from questions.models import Question
    from questions.versions import publish
    from tests.support.bank import QUESTIONS

    with closing(connection):  # this thread's own
        version = publish(stack.course, f"quick-{uuid4().hex}", QUESTIONS["parabola"], trusted=True)
        question = Question.objects.filter(pk=version.question_id)
        seconds = _seconds_until(question.filter(current=version).exists)
        question.update(is_withdrawn=True)
    return seconds


def _seconds_until(condition: Callable[[], object]) -> float:
    started = time.monotonic()
    with suppress(AssertionError):  # the figure then shows the miss
        eventually(condition, PATIENCE, pause=0.25)
    return time.monotonic() - started
