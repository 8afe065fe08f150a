"""An assignment as it stands for one student, laid out for a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.db.models import Count, Q

from courses.models import Enrolment
from exams.definition.arrangements import Arrangements
from exams.definition.terms import Terms, terms_of
from exams.grades.lateness import DueDate, due_date_of
from exams.grades.scores import Result, score_of_worksheet
from exams.grades.tally import total
from exams.models import Attempt, Exam, Worksheet
from practice.assignments.credit import Work, work_on


@dataclass(frozen=True)
class Line:
    """One question of a sheet."""

    work: Work
    earned: Decimal
    is_reduced: bool  # for lateness

    @property
    def tries(self) -> list[tuple[Attempt, Decimal]]:
        """Each with what it would earn on time."""
        points = self.work.assigned.points
        return [(item.attempt, total([points * self.work.share_of(item)])) for item in self.work.tries]

    @property
    def unfinished(self) -> Attempt | None:
        """The last try, if a part of it can still be checked for credit."""
        if not self.work.tries:
            return None
        item = self.work.tries[-1]
        checked = {
            mark.part.name for mark in self.work.marks if mark.item == item or mark.part.is_marked_by_hand
        }
        is_left = any(part.name not in {*checked, *item.waived} for part in item.variant.content.parts)
        return item.attempt if is_left and not item.attempt.drill.steps_shown else None


@dataclass(frozen=True)
class Sheet:
    exam: Exam
    terms: Terms
    worksheet: Worksheet | None
    questions_left: int

    @cached_property
    def due_date(self) -> DueDate:
        return due_date_of(self.exam, self.terms)

    @cached_property
    def result(self) -> Result | None:
        return score_of_worksheet(self.worksheet, self.due_date).counted if self.worksheet else None

    @cached_property
    def lines(self) -> list[Line]:
        lines = []
        for work in work_on(self.worksheet) if self.worksheet else []:
            gains = list(work.gains())
            is_reduced = any(self.due_date.percent_at(moment) < 100 for moment, _ in gains)
            lines.append(Line(work, self.due_date.credit_for(gains), is_reduced))
        return lines


def sheets_of(enrolment: Enrolment, assignments: Sequence[Exam]) -> list[Sheet]:
    if not assignments:
        return []
    own = Arrangements(assignments, [enrolment])
    worksheets = enrolment.worksheets.filter(exam__in=assignments, is_preview=enrolment.is_staff)
    left = Count("questions", filter=Q(questions__is_done=False))
    started = {each.exam_id: (each, each.left) for each in worksheets.annotate(left=left)}
    return [
        Sheet(
            exam,
            terms_of(exam, own.of(enrolment, exam)),
            *started.get(exam.pk, (None, exam.spec.question_count)),
        )
        for exam in assignments
    ]


def published_sheets(enrolment: Enrolment) -> list[Sheet]:
    """Those that are due soonest come first."""
    exams = enrolment.course.exams.filter(published=True).order_by("pk")
    sheets = sheets_of(enrolment, [exam for exam in exams if exam.spec.is_assignment])
    return sorted(sheets, key=lambda sheet: (sheet.terms.closes is None, sheet.terms.closes))


def sheets_to_do(enrolment: Enrolment) -> list[Sheet]:
    """Those on which the student can still earn something."""
    return [each for each in published_sheets(enrolment) if each.questions_left and each.due_date.percent_now]
