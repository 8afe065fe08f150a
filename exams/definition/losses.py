"""What a course's exams have lost because an upgrade retired built-in questions."""

from collections.abc import Sequence
from dataclasses import dataclass

from courses.models import Course
from exams.definition.selection import can_be_dealt
from exams.models import Exam
from questions.availability import retired_questions
from questions.models import Question


@dataclass(frozen=True)
class Loss:
    exam: Exam
    questions: list[Question]
    stops_it: bool


def losses_of(course: Course, exams: Sequence[Exam]) -> list[Loss]:
    """A question that an exam drew only by its topic is missed only if the paper cannot be filled."""
    retired = list(retired_questions(course).order_by("title"))
    losses = []
    for exam in exams:
        lost = [each for each in retired if exam.spec.offers(each.slug, each.topic)]
        stops_it = bool(lost) and not can_be_dealt(exam)
        missed = [each for each in lost if stops_it or exam.spec.names(each.slug)]
        if missed:
            losses.append(Loss(exam, missed, stops_it))
    return losses
