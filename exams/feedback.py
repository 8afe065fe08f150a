"""What a student may see of an attempt."""

from dataclasses import dataclass

from exams.models import Attempt


@dataclass(frozen=True)
class Feedback:
    marks: bool
    solutions: bool  # keys, diagnoses, explanations and worked solutions


def feedback_for(attempt: Attempt) -> Feedback:
    return Feedback(marks=attempt.is_graded, solutions=attempt.is_graded)
