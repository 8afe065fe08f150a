"""The fault drill: students sit exams while the site's parts are killed, and nothing may be lost."""

import time
from contextlib import suppress
from datetime import timedelta
from statistics import median
from uuid import UUID

from django.urls import reverse
from django.utils import timezone

from benchmarks.faults.figures import Figure, announce
from benchmarks.faults.mishaps import (
    mishaps,
    redis_frozen,
    redis_stopped,
    starve_the_graders,
    submit_a_poisoned_attempt,
    wedge_the_worker,
)
from benchmarks.faults.neighbour import MARK_SECONDS, beside_nuisances
from benchmarks.faults.one_student import ungraded_on_a_busy_machine
from benchmarks.faults.scene import Scene
from benchmarks.faults.students import ACCOUNTS_EACH, Ledger, sitting
from benchmarks.site import client_of
from benchmarks.stack import QUESTIONS, Stack, running_stack
from tests.support.processes import eventually

RECOVERY_SECONDS = 60
KINDS = "start", "save", "submit"


def drill(site: str, *, short: bool, nuisance: str | None, scores: bool) -> list[Figure]:
    """The faults, the nuisances and the scores. Or only the named nuisances, or only the `scores`."""
    accounts = (5 if short else 20) * ACCOUNTS_EACH + 1
    with running_stack(embedded=site == "embedded", students=accounts, variants=3, graders=2) as stack:
        if nuisance is not None:
            return beside_nuisances(site, stack, short, nuisance)
        if scores:
            return with_a_failing_platform(site, stack, short)
        figures = through_faults(site, stack, short)
        if not short:
            announce(site, starve_the_graders)
            ungraded = ungraded_on_a_busy_machine(Scene.in_a_new_course(stack, short))
            figures.append(("Costly papers not graded by starved graders", ungraded, 0))
        # In the short drill the two sites share out the rest, and so finish at about the same time.
        if not short or site == "embedded":
            figures += beside_nuisances(site, stack, short)
        if not short or site == "production":
            figures += with_a_failing_platform(site, stack, short)
        return figures


def with_a_failing_platform(site: str, stack: Stack, short: bool) -> list[Figure]:
    from benchmarks.faults.passback import scores_to_a_failing_platform

    announce(site, scores_to_a_failing_platform)
    return scores_to_a_failing_platform(stack, short)


def through_faults(site: str, stack: Stack, short: bool) -> list[Figure]:
    from benchmarks.faults import audit
    from exams.models import MAX_TRIES, Attempt

    seconds, embedded = 4 if short else 15, site == "embedded"
    poisoned, ledger, figures = submit_a_poisoned_attempt(stack), Ledger(), []
    with sitting(stack, ledger):
        median_ms(ledger, 0, samples=5)  # the first requests warm the server up
        usual = median_ms(ledger, seconds)
        for outage in [] if embedded else [redis_stopped, redis_frozen]:
            name = announce(site, outage)
            with outage(stack):
                for kind, ms in median_ms(ledger, seconds).items():
                    label = f"Median {kind} with {name}, usually {usual[kind]:.0f}, ms"
                    figures.append((label, ms, 2 * usual[kind] + (250 if short else 50)))
            if not short:
                figures.append((f"Caught up after “{name}”, s", catch_up(but=poisoned), RECOVERY_SECONDS))
        for mishap in mishaps(embedded=embedded) + ([] if short else [wedge_the_worker]):
            name = announce(site, mishap)
            mishap(stack, seconds)
            if not short:
                figures.append((f"Caught up after “{name}”, s", catch_up(but=poisoned), RECOVERY_SECONDS))
            median_ms(ledger, 0, samples=3)  # students are at work again before the next fault
    Attempt.objects.filter(closed_at=None).update(deadline=timezone.now() - timedelta(seconds=5))
    recovery = catch_up(but=poisoned, open_too=True)

    with suppress(AssertionError):
        eventually(Attempt.objects.filter(state=Attempt.State.FAILED).exists, 2 * RECOVERY_SECONDS)
    return [
        *figures,
        ("Saves acknowledged", len(ledger.saves), None),
        ("Submissions acknowledged", len(ledger.submitted), None),
        ("Requests cut off in flight", ledger.cut_off, None),
        ("Requests sent again", ledger.retried, None),
        ("Saves lost", audit.lost_saves(ledger.saves), 0),
        ("Submissions lost", audit.lost_submissions(ledger), 0),
        ("Parts without exactly one grade, of their last answer", audit.misgraded_parts(but=poisoned), 0),
        ("From the last fault until all is graded, s", recovery, RECOVERY_SECONDS),
        (
            "Tries at the attempt that crashes the grader",
            Attempt.objects.get(pk=poisoned).tries,
            MAX_TRIES,
        ),
        ("Such attempts hidden from staff", int(str(poisoned) not in status_page()), 0),
        (
            "Slowest mark beside a regrade and a publish, s",
            mark_beside_bulk_work(stack, seconds),
            MARK_SECONDS,
        ),
    ]


def median_ms(ledger: Ledger, seconds: float, samples: int = 15) -> dict[str, float]:
    """Of the requests from now on: for this long, and until there are enough of each kind."""
    ledger.seconds.clear()
    time.sleep(seconds)
    eventually(lambda: all(len(ledger.seconds[kind]) >= samples for kind in KINDS))
    return {kind: 1000 * median(ledger.seconds[kind]) for kind in KINDS}


def catch_up(*, but: UUID, open_too: bool = False) -> float:
    """The seconds until every attempt that is closed by now has its marks."""
    from exams.models import Attempt

    started, ungraded = time.monotonic(), Attempt.objects.exclude(state=Attempt.State.GRADED).exclude(pk=but)
    if not open_too:
        ungraded = ungraded.filter(closed_at__lt=timezone.now())
    with suppress(AssertionError):  # the figure then shows the miss
        eventually(lambda: not ungraded.exists(), 2 * RECOVERY_SECONDS)
    return time.monotonic() - started


def status_page() -> str:
    from courses.models import Enrolment, Role

    return client_of(Enrolment.objects.get(role=Role.INSTRUCTOR)).get(reverse("status")).text


def mark_beside_bulk_work(stack: Stack, seconds: float) -> float:
    """The longest that a student waits while the whole bank is drawn and a question is regraded."""
    from exams.models import Attempt
    from questions.models import Question, Variant, Version
    from review.regrades.actions import start_regrade
    from tests.support.bank import add_question

    course, slug, variants = stack.course, QUESTIONS[1], Variant.objects.count()
    add_question(slug, Question.objects.get(slug=slug).current.source + "\nA later thought.\n", course)
    Question.objects.update(is_withdrawn=False)
    eventually(lambda: Variant.objects.count() > variants + 4)
    started, ledger = timezone.now(), Ledger()
    with sitting(stack, ledger):
        eventually(lambda: ledger.submitted)
        start_regrade(course, slug)
        time.sleep(seconds)
    submitted = Attempt.objects.filter(closed_at__gt=started)
    eventually(lambda: not submitted.exclude(state=Attempt.State.GRADED).exists())
    Question.objects.exclude(slug__in=QUESTIONS).update(is_withdrawn=True)  # the site is quiet again
    Version.objects.update(exhausted=True)
    return max((attempt.state_since - attempt.closed_at).total_seconds() for attempt in submitted)
