"""What staff have arranged for a student at an exam: by a multiplier, by section, or for them alone."""

from collections.abc import Sequence
from datetime import datetime
from itertools import product
from typing import NamedTuple

from django.db.models import Exists, Q

from courses.models import Enrolment
from exams.definition.times import instant
from exams.models import Accommodation, Exam, SectionWindow


class Arrangement(NamedTuple):
    extra_minutes: int = 0
    extra_attempts: int = 0
    opens: datetime | None = None
    closes: datetime | None = None


NO_ARRANGEMENT = Arrangement()


class Arrangements:
    """Those of some students at some exams, as they are when this is made."""

    def __init__(self, exams: Sequence[Exam], students: Sequence[Enrolment]) -> None:
        given = Accommodation.objects.filter(exam__in=exams, enrolment__in=students)
        self._own = {
            (exam, student): Arrangement(*values)
            for exam, student, *values in given.values_list("exam", "enrolment", *Arrangement._fields)
        }
        sections = {section for student in students for section in student.sections}
        self._windows = list(SectionWindow.objects.filter(exam__in=exams, section__in=sections))

    def of(self, student: Enrolment, exam: Exam) -> Arrangement:
        """What is set for the student at this exam overrides their multiplier and their section's times."""
        own = self._own.get((exam.pk, student.pk), NO_ARRANGEMENT)
        if exam.spec.is_assignment and own.closes and not self.is_extension(own.closes, student, exam):
            own = own._replace(closes=None)  # the usual due date has since been moved past it
        minutes = own.extra_minutes or student.extra_minutes_on(exam.spec.minutes or 0)
        arrangement = own._replace(extra_minutes=minutes)
        if windows := self._windows_of(student, exam):
            opens = own.opens or min(window.opens for window in windows)
            closes = own.closes or max(window.closes for window in windows)
            if opens < closes:  # else their own time lies outside the section's window, and stands alone
                return arrangement._replace(opens=opens, closes=closes)
        return arrangement

    def is_extension(self, due: datetime, student: Enrolment, assignment: Exam) -> bool:
        """Whether it is later than the due date of their section, or else of the class."""
        if windows := self._windows_of(student, assignment):
            return due > max(window.closes for window in windows)
        usual = assignment.spec.closes
        return usual is not None and due > instant(usual, assignment.course.zone)

    def _windows_of(self, student: Enrolment, exam: Exam) -> list[SectionWindow]:
        return [w for w in self._windows if w.exam_id == exam.pk and w.section in student.sections]


def arrangements_at(exams: Sequence[Exam]) -> dict[tuple[int, int], Arrangement]:
    """All that there are, by the ids of the exam and the student."""
    accommodated = Q(pk__in=Accommodation.objects.filter(exam__in=exams).values("enrolment"))
    in_a_section = Q(Exists(SectionWindow.objects.filter(exam__in=exams))) & ~Q(section="")
    enrolled = Enrolment.objects.filter(course__in={exam.course_id for exam in exams})
    students = list(enrolled.filter(Q(time_multiplier__gt=1) | accommodated | in_a_section))
    arrangements = Arrangements(exams, students)
    return {
        (exam.pk, student.pk): own
        for exam, student in product(exams, students)
        if exam.course_id == student.course_id and any(own := arrangements.of(student, exam))
    }
