"""What staff see of the scores that go back."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from campus.models import Column, CourseLink, Delivery
from courses.models import Enrolment, Role
from exams.grades.release_policy import feedback_by_exam
from exams.grades.scores import Score, Scores
from exams.models import Exam
from review.results.students import students_of


@dataclass(frozen=True)
class Row:
    student: Enrolment
    score: Score
    delivery: Delivery | None
    is_member: bool
    is_released: bool

    @property
    def needs_a_look(self) -> bool:
        if self.delivery:
            return bool(self.delivery.problem)
        return self.score.is_finished and not self.is_member

    @property
    def why_not_sent(self) -> str:
        """Empty if there is a score to send."""
        if not self.score.is_finished:
            return str(self.score.status.label)
        if not self.is_member:
            return "Has not come through the link"
        if not self.is_released:
            return "Marks are not released"
        return ""


def rows_of(column: Column, exam: Exam) -> list[Row]:
    """One for each student, with those that need a look first."""
    scores, is_released = Scores([exam]), feedback_by_exam([exam])[exam.pk].marks
    members = set(column.link.members.values_list("enrolment", flat=True))
    deliveries = {each.member.enrolment_id: each for each in column.deliveries.select_related("member")}
    rows = [
        Row(each, scores.of(each, exam), deliveries.get(each.pk), each.pk in members, is_released)
        for each in students_of(exam.course)
    ]
    return sorted(rows, key=lambda row: (not row.needs_a_look, not row.delivery, row.student.name.casefold()))


def counts_by_column(link: CourseLink) -> dict[Column, dict[str, int]]:
    """How many deliveries of each are in each state."""
    counts = Delivery.objects.filter(column__link=link).values_list("column", "state").annotate(Count("pk"))
    found = Counter({(column, state): count for column, state, count in counts})
    columns = link.columns.exclude(exam=None).select_related("exam").order_by("pk")
    return {each: {state: found[each.pk, state] for state in Delivery.State.values} for each in columns}


def strangers_to(link: CourseLink) -> int:
    """How many students use the course, but have never come through this link."""
    students = link.course.enrolments.filter(role=Role.STUDENT, is_active=True).exclude(user=None)
    return students.exclude(campus_members__link=link).count()
