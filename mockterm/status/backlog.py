from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from exams.models import Attempt
from questions.pools import unfilled_versions
from review.regrades.batches import working_regrades
from review.results.models import Analysis


@dataclass(frozen=True)
class BulkWork:
    """One sort of work that the bulk worker owes."""

    label: str
    count: int
    oldest: datetime | None = None

    @property
    def longest_wait(self) -> str:
        return _time_since(self.oldest)


@dataclass(frozen=True)
class Backlog:
    """The attempts of all courses that have no marks yet, and what waits for the bulk worker."""

    open: int
    waiting: int
    failed: int
    oldest: datetime | None  # when the one that has waited longest was submitted
    bulk: list[BulkWork]

    @property
    def longest_wait(self) -> str:
        return _time_since(self.oldest)


def backlog() -> Backlog:
    waiting = Q(state__in=[Attempt.State.WAITING, Attempt.State.GRADING])
    ungraded = Attempt.objects.exclude(state=Attempt.State.GRADED)
    return Backlog(
        **ungraded.aggregate(
            open=Count("pk", filter=Q(state=Attempt.State.OPEN, deadline__isnull=False)),
            waiting=Count("pk", filter=waiting),
            failed=Count("pk", filter=Q(state=Attempt.State.FAILED)),
            oldest=Min("closed_at", filter=waiting),
        ),
        bulk=_bulk_backlog(),
    )


def _bulk_backlog() -> list[BulkWork]:
    versions = unfilled_versions()
    return [
        _waiting("Questions to check", versions.filter(passed=False), since="created_at"),
        BulkWork("Pools to fill", versions.filter(passed=True).count()),
        BulkWork("Regrades to run", working_regrades().count()),
        _waiting("Analyses to make", Analysis.objects.exclude(asked_at=None), since="asked_at"),
    ]


def _waiting(label: str, rows: QuerySet[Any], *, since: str) -> BulkWork:
    return BulkWork(label, **rows.aggregate(count=Count("pk"), oldest=Min(since)))


def _time_since(moment: datetime | None) -> str:
    seconds = int((timezone.now() - moment).total_seconds()) if moment else 0
    return f"{seconds} s" if seconds < 120 else f"{seconds // 60:,} min"
