"""Where each student stands at an exam."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import FloatField, QuerySet
from django.db.models.functions import Cast

from courses.models import Course, Role
from exams.models import Attempt, Exam


class Student(NamedTuple):
    pk: int
    name: str
    section: str
    email: str
    login: str
    student_id: str
    is_simulated: bool


class Result(NamedTuple):
    attempt: UUID
    state: str
    percent: float | None  # None until it is graded, or if every part was dropped
    is_provisional: bool  # written answers await staff


@dataclass(frozen=True, slots=True)
class Standing:
    student: Student
    results: Sequence[Result]  # oldest first

    @property
    def graded(self) -> list[Result]:
        return [result for result in self.results if result.percent is not None]

    @property
    def first(self) -> Result | None:
        return self.results[0] if self.results and self.results[0].percent is not None else None

    @property
    def best(self) -> Result | None:
        return max(self.graded, key=lambda result: result.percent or 0, default=None)

    @property
    def last(self) -> Result | None:
        return next(reversed(self.graded), None)

    @property
    def ungraded(self) -> list[tuple[UUID, str]]:
        """Each attempt that has no score yet, and why."""
        return [
            (each.attempt, Attempt.State(each.state).label) for each in self.results if each.percent is None
        ]


def class_attempts() -> QuerySet[Attempt]:
    """What counts as a result: no drill, no preview, and nothing by staff or by someone who has left."""
    return Attempt.objects.filter(
        purpose=Attempt.Purpose.EXAM, enrolment__role=Role.STUDENT, enrolment__is_active=True
    )


def students_of(course: Course) -> list[Student]:
    students = course.enrolments.filter(role=Role.STUDENT, is_active=True).order_by("pk")
    return [Student(*row) for row in students.values_list(*Student._fields)]


def standings_at(exams: Sequence[Exam], students: Sequence[Student]) -> dict[Exam, list[Standing]]:
    """In one query, of plain values, since a class can have tens of thousands of attempts."""
    sums = (Cast(field, FloatField()) for field in ("earned", "points", "unconfirmed"))
    attempts = class_attempts().filter(exam__in=exams).order_by("started_at")
    results = defaultdict(list)
    for exam, student, pk, state, earned, points, unconfirmed in attempts.values_list(
        "exam", "enrolment", "pk", "state", *sums
    ):
        percent = round(100 * earned / points, 6) if state == Attempt.State.GRADED and points else None
        results[exam, student].append(Result(pk, state, percent, bool(unconfirmed)))
    return {
        exam: [Standing(each, results.get((exam.pk, each.pk), ())) for each in students] for exam in exams
    }
