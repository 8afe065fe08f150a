"""Which attempt counts for each student, and whether its score is final."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from django.db.models import TextChoices

from courses.models import Enrolment, Role
from exams.models import Attempt, Exam

STUDENTS_AT_A_TIME = 100


class Policy(TextChoices):
    BEST = "best"
    LAST = "last"
    FIRST = "first"


@dataclass(frozen=True)
class Score:
    student: Enrolment
    attempts: Sequence[Attempt]  # in the order that they were started
    counted: Attempt | None
    may_be_beaten: bool = False

    @property
    def status(self) -> str:
        if self.counted is None:
            return "Did not sit"
        if not self.counted.is_graded:
            return self.counted.get_state_display()
        if self.counted.unconfirmed:
            return "Written answers await marking"
        if not self.counted.points:
            return "Every part was dropped"
        return "Another attempt may do better" if self.may_be_beaten else "Final"

    @property
    def is_final(self) -> bool:
        return self.status == "Final"

    def out_of(self, points: Decimal) -> Decimal | None:
        """What is confirmed so far, scaled. A student's marks for their own writing never count."""
        attempt = self.counted
        if attempt is None or not attempt.is_graded or attempt.earned is None or not attempt.points:
            return None
        return (attempt.earned * points / attempt.points).quantize(Decimal("0.01"), ROUND_HALF_UP)


def scores_in_batches(exam: Exam, policy: Policy) -> Iterator[list[Score]]:
    """Of every student in the course, by name. Only one batch of attempts is in memory at a time."""
    enrolled = exam.course.enrolments.filter(role=Role.STUDENT, is_active=True)
    students = sorted(enrolled, key=lambda student: (student.name.casefold(), student.pk))
    for start in range(0, len(students), STUDENTS_AT_A_TIME):
        batch = students[start : start + STUDENTS_AT_A_TIME]
        attempts = defaultdict(list)
        sat = exam.attempts.filter(enrolment__in=batch, purpose=Attempt.Purpose.EXAM)
        for attempt in sat.order_by("started_at", "pk"):
            attempts[attempt.enrolment_id].append(attempt)
        yield [_score(student, attempts[student.pk], policy) for student in batch]


def scores(exam: Exam, policy: Policy) -> Iterator[Score]:
    for batch in scores_in_batches(exam, policy):
        yield from batch


def _score(student: Enrolment, attempts: Sequence[Attempt], policy: Policy) -> Score:
    if not attempts:
        return Score(student, attempts, None)
    if policy != Policy.BEST:
        return Score(student, attempts, attempts[0 if policy == Policy.FIRST else -1])
    best = max(attempts, key=_prospects)
    at_least, _ = _prospects(best)
    return Score(student, attempts, best, any(_prospects(attempt)[1] > at_least for attempt in attempts))


def _prospects(attempt: Attempt) -> tuple[Decimal, Decimal]:
    """The least and the most that it can come to. As shares, since an exam's points can change."""
    if not attempt.is_graded or attempt.earned is None:
        return Decimal(-1), Decimal(1)
    if not attempt.points:
        return Decimal(-1), Decimal(-1)
    return attempt.earned / attempt.points, (attempt.earned + attempt.unconfirmed) / attempt.points
