from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Min, Q
from django.utils import timezone

from exams.models import Attempt


@dataclass(frozen=True)
class Backlog:
    """The attempts of all courses that have no marks yet."""

    open: int
    waiting: int
    failed: int
    oldest: datetime | None  # when the one that has waited longest was submitted

    @property
    def longest_wait(self) -> str:
        seconds = int((timezone.now() - self.oldest).total_seconds()) if self.oldest else 0
        return f"{seconds} s" if seconds < 120 else f"{seconds // 60:,} min"


def backlog() -> Backlog:
    waiting = Q(state__in=[Attempt.State.WAITING, Attempt.State.GRADING])
    ungraded = Attempt.objects.exclude(state=Attempt.State.GRADED)
    return Backlog(
        **ungraded.aggregate(
            open=Count("pk", filter=Q(state=Attempt.State.OPEN, deadline__isnull=False)),
            waiting=Count("pk", filter=waiting),
            failed=Count("pk", filter=Q(state=Attempt.State.FAILED)),
            oldest=Min("closed_at", filter=waiting),
        )
    )
