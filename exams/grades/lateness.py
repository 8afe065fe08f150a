"""What points are worth, by when they were won. An assignment's due date is applied here and nowhere else."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property

from django.utils import timezone

from exams.definition.terms import Terms
from exams.definition.times import instant
from exams.models import GRACE, Exam

Gain = Sequence[float]  # a Unix time, and the points that were won then


@dataclass(frozen=True)
class DueDate:
    """One student's, with any extension."""

    due: datetime | None
    late_credit: int  # in percent
    late_until: datetime | None
    is_archived: bool  # the course, which then takes no more work

    @property
    def is_past(self) -> bool:
        return self.due is not None and timezone.now() > self.due + GRACE

    @property
    def percent_now(self) -> int:
        return 0 if self.is_archived else self.percent_at(timezone.now().timestamp())

    def percent_at(self, moment: float) -> int:
        on_time, late = self._limits
        if moment <= on_time:
            return 100
        return self.late_credit if moment <= late else 0

    def credit_for(self, gains: Iterable[Gain]) -> Decimal:
        """Rounded once, to two places."""
        hundredths = sum(points * self.percent_at(moment) for moment, points in gains)
        return Decimal(round(round(hundredths, 6))) / 100  # the inner rounding drops the noise of floats

    @cached_property
    def _limits(self) -> list[float]:
        return [(end + GRACE).timestamp() if end else math.inf for end in (self.due, self.late_until)]


def due_date_of(assignment: Exam, terms: Terms) -> DueDate:
    """Late days are of the course's calendar, so they end at the hour that the work was due."""
    spec, late_until = assignment.spec, None
    if terms.closes and spec.late_days:
        zone = assignment.course.zone
        late_until = instant(terms.closes.astimezone(zone) + timedelta(days=spec.late_days), zone)
    return DueDate(terms.closes, spec.late_credit, late_until, assignment.course.is_archived)
