"""How far a new instructor has come with their course."""

from dataclasses import dataclass

from courses.models import Enrolment, Role
from exams.models import Attempt
from questions.models import Question


@dataclass(frozen=True)
class FirstSteps:
    previewed: bool
    wrote_question: bool
    published_exam: bool
    has_students: bool

    @property
    def is_finished(self) -> bool:
        """Whether the course can run. The other steps are optional."""
        return self.published_exam and self.has_students


def first_steps(instructor: Enrolment) -> FirstSteps:
    course = instructor.course
    return FirstSteps(
        previewed=instructor.attempts.filter(purpose=Attempt.Purpose.PREVIEW).exists(),
        wrote_question=Question.objects.filter(course=course).dealable().exists(),
        published_exam=course.exams.filter(published=True).exists(),
        has_students=course.enrolments.filter(role=Role.STUDENT).exists(),
    )
