"""What a student may see of an attempt."""

from dataclasses import dataclass

from django.db.models import QuerySet

from exams.models import Attempt


@dataclass(frozen=True)
class Feedback:
    marks: bool
    solutions: bool  # keys, diagnoses, explanations and worked solutions


def feedback_for(attempt: Attempt) -> Feedback:
    return Feedback(marks=attempt.is_graded, solutions=attempt.is_graded)


def with_marks_shown(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Those of the attempts whose marks their student may see."""
    return attempts.filter(state=Attempt.State.GRADED)


def with_solutions_shown(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Those of the attempts whose marks and solutions their student may see."""
    return attempts.filter(state=Attempt.State.GRADED)
