"""When, for how long and how often someone may sit an exam."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone

from courses.models import Enrolment
from exams.definition.arrangements import NO_ARRANGEMENT, Arrangement, Arrangements, arrangements_at
from exams.definition.times import in_words, instant
from exams.models import Attempt, Exam


@dataclass(frozen=True)
class Terms:
    minutes: int | None
    opens: datetime | None = None
    closes: datetime | None = None  # when writing stops, and not only starting
    attempts: int | None = None

    @property
    def is_upcoming(self) -> bool:
        return self.opens is not None and timezone.now() < self.opens

    @property
    def is_over(self) -> bool:
        return self.closes is not None and timezone.now() >= self.closes

    @property
    def is_unrestricted(self) -> bool:
        return not (self.opens or self.closes or self.attempts)

    @property
    def seconds_to_next_look(self) -> int:
        """How long a start page may wait before it asks again, so that it opens on time."""
        wait = (self.opens - timezone.now()).total_seconds() if self.opens else 0
        return ceil(wait) if 0 < wait < 30 else 30

    @property
    def is_cut_short(self) -> bool:
        return self.minutes is not None and self.minutes_available != self.minutes

    @property
    def minutes_available(self) -> int | None:
        """The whole minutes that someone has who starts as soon as they can."""
        start = max(filter(None, [timezone.now(), self.opens]))
        deadline = self.deadline(start)
        return (deadline - start) // timedelta(minutes=1) if deadline else None

    def deadline(self, start: datetime) -> datetime | None:
        time_is_up = start + timedelta(minutes=self.minutes) if self.minutes else None
        return min(filter(None, [time_is_up, self.closes]), default=None)

    def leaves_an_attempt(self, attempts_used: int) -> bool:
        """Now, or once the exam has opened."""
        return not self.is_over and (self.attempts is None or attempts_used < self.attempts)

    def obstacle(self, attempts_used: int) -> str:
        """Why no attempt can be started now, in words for the student. Empty if one can."""
        if self.closes and self.is_over:
            return f"This exam closed on {in_words(self.closes)}."
        if self.attempts and attempts_used >= self.attempts:
            return f"You have used {'your one attempt' if attempts_used == 1 else 'all your attempts'}."
        if self.opens and self.is_upcoming:
            return f"This exam opens on {in_words(self.opens)}."
        return ""


def terms_of(exam: Exam, own: Arrangement = NO_ARRANGEMENT) -> Terms:
    """The exam's terms, with what is arranged for one student.

    Extra minutes move the closing time too, or they would be lost in a window as long as the exam.
    """
    spec, zone = exam.spec, exam.course.zone
    closes = own.closes or (spec.closes and instant(spec.closes, zone))
    return Terms(
        minutes=spec.minutes and spec.minutes + own.extra_minutes,
        opens=own.opens or (spec.opens and instant(spec.opens, zone)),
        closes=closes and instant(closes, zone) + timedelta(minutes=own.extra_minutes),
        attempts=spec.attempts and spec.attempts + own.extra_attempts,
    )


def terms_for(enrolment: Enrolment, exam: Exam) -> Terms:
    """This person's terms. Staff preview an exam at any time and as often as they like."""
    if enrolment.is_staff:
        return Terms(exam.spec.minutes)
    return terms_of(exam, Arrangements([exam], [enrolment]).of(enrolment, exam))


def attempts_used(attempts: Iterable[Attempt]) -> int:
    """How many count against the exam's limit. A staff preview does not."""
    return sum(attempt.purpose == Attempt.Purpose.EXAM for attempt in attempts)


def own_terms_at(exams: Sequence[Exam]) -> dict[tuple[int, int], Terms]:
    """The terms of each student who has their own, by the ids of the exam and the student."""
    by_id = {exam.pk: exam for exam in exams}
    return {
        (exam, student): terms_of(by_id[exam], own) for (exam, student), own in arrangements_at(exams).items()
    }
