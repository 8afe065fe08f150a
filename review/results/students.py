"""A class's students, each with their score at an exam."""

from collections.abc import Sequence
from dataclasses import dataclass

from courses.models import Course, Enrolment, Role
from exams.definition.spec import ScoreRule
from exams.grades.scores import Result, Score, Scores
from exams.models import Exam


@dataclass(frozen=True, slots=True)
class StudentScore:
    student: Enrolment
    score: Score

    def result_by(self, rule: ScoreRule) -> Result | None:
        """The result that would count by this rule, if it has a score."""
        return self.score.by(rule).scored

    @property
    def by_each_rule(self) -> list[tuple[ScoreRule, Result | None]]:
        return [(rule, self.result_by(rule)) for rule in ScoreRule]

    @property
    def has_started(self) -> bool:
        return bool(self.score.results)

    @property
    def has_score(self) -> bool:
        return any(result.has_score for result in self.score.results)

    @property
    def without_score(self) -> list[Result]:
        return [result for result in self.score.results if not result.has_score]


def students_of(course: Course) -> list[Enrolment]:
    """The current ones, in the order that they were enrolled."""
    return list(course.enrolments.filter(role=Role.STUDENT, is_active=True).order_by("pk"))


def class_scores(exams: Sequence[Exam], students: Sequence[Enrolment]) -> dict[Exam, list[StudentScore]]:
    scores = Scores(exams)
    return {exam: [StudentScore(each, scores.of(each, exam)) for each in students] for exam in exams}
