"""What a student may see of an attempt. Whatever shows students their marks or keys asks here first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import product

from django.db.models import Max, Q, QuerySet, prefetch_related_objects
from django.utils import timezone

from courses.models import Enrolment, Role
from exams.definition.arrangements import Arrangements
from exams.definition.spec import Release, Spec
from exams.definition.terms import terms_of
from exams.models import GRACE, Accommodation, Attempt, Exam, SectionWindow


@dataclass(frozen=True)
class Feedback:
    marks: bool
    solutions: bool  # keys, diagnoses, explanations and worked solutions


@dataclass(frozen=True)
class ReleasePolicy:
    marks: Release
    solutions: Release

    def allows(self, *, is_over: bool) -> Feedback:
        due = {Release.AT_ONCE, Release.AFTER_CLOSING} if is_over else {Release.AT_ONCE}
        return Feedback(marks=self.marks in due, solutions=self.marks in due and self.solutions in due)


def policy_of(spec: Spec) -> ReleasePolicy:
    usual = Release.AFTER_CLOSING if spec.closes and not spec.is_assignment else Release.AT_ONCE
    marks = spec.show_marks or min(usual, spec.show_solutions or usual, key=Release.lateness)
    return ReleasePolicy(marks, spec.show_solutions or max(usual, marks, key=Release.lateness))


def last_closing_times(exams: Sequence[Exam]) -> dict[int, datetime]:
    """When the last student must stop writing, by the id of each exam that has a closing time.

    A section's window counts until it closes. So does an open attempt's deadline, which stays when the
    exam's closing time is brought forward.
    """
    closing = [exam for exam in exams if exam.spec.closes]
    ends = {exam.pk: [terms_of(exam).closes] for exam in closing}
    if closing:
        sitting = Attempt.objects.filter(
            exam__in=closing, state=Attempt.State.OPEN, purpose=Attempt.Purpose.EXAM
        )
        deadlines = sitting.values_list("exam").annotate(Max("deadline"))
        windows = SectionWindow.objects.filter(exam__in=closing).values_list("exam", "closes")
        for pk, time in [*windows.union(deadlines), *_own_closing_times(closing)]:
            ends[pk].append(time)
    return {pk: max(filter(None, times)) for pk, times in ends.items()}


def _own_closing_times(exams: Sequence[Exam]) -> Iterator[tuple[int, datetime | None]]:
    """Those of students with terms of their own, each after the exam's id. With no attempt left, none."""
    accommodated = Accommodation.objects.filter(exam__in=exams).values("enrolment")
    enrolled = Enrolment.objects.filter(
        course__in={exam.course_id for exam in exams}, role=Role.STUDENT, is_active=True
    )
    students = list(enrolled.filter(Q(time_multiplier__gt=1) | Q(pk__in=accommodated)))
    arrangements = Arrangements(exams, students)
    attempts = Attempt.objects.filter(exam__in=exams, enrolment__in=students, purpose=Attempt.Purpose.EXAM)
    used = Counter(attempts.values_list("exam", "enrolment"))
    for exam, student in product(exams, students):
        if student.course_id == exam.course_id:
            terms = terms_of(exam, arrangements.of(student, exam))
            if terms.attempts is None or used[exam.pk, student.pk] < terms.attempts:
                yield exam.pk, terms.closes


def feedback_by_exam(exams: Sequence[Exam]) -> dict[int, Feedback]:
    """What each exam shows now to a student whose attempt is graded."""
    closed = [exam for exam in exams if terms_of(exam).is_over]
    over = {pk for pk, time in last_closing_times(closed).items() if timezone.now() > time + GRACE}
    return {exam.pk: policy_of(exam.spec).allows(is_over=exam.pk in over) for exam in exams}


def feedback_for_each(attempts: Sequence[Attempt]) -> list[Feedback]:
    """What may be shown of each attempt. Previews, drills and personal midterms show all once graded."""
    waiting = [each for each in attempts if each.purpose == Attempt.Purpose.EXAM and each.is_graded]
    prefetch_related_objects(waiting, "exam__course")
    by_exam = feedback_by_exam(list({each.exam for each in waiting if each.exam}))
    due = {each: by_exam[each.exam_id] for each in waiting if each.exam_id}
    return [due.get(each) or Feedback(each.is_graded, each.is_graded) for each in attempts]


def feedback_for(attempt: Attempt) -> Feedback:
    return feedback_for_each([attempt])[0]


def grace_left(exam: Exam) -> timedelta:
    """If the exam has just closed for everyone, how long until it shows what waits for that. Else zero."""
    policy = policy_of(exam.spec)
    if policy.allows(is_over=True) == policy.allows(is_over=False) or not terms_of(exam).is_over:
        return timedelta(0)
    left = last_closing_times([exam])[exam.pk] + GRACE - timezone.now()
    return left if timedelta(0) < left <= GRACE else timedelta(0)


def with_marks_shown(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Those of the attempts whose marks their student may see."""
    by_exam = _at_exams_of(attempts)
    return _graded_but_for(attempts, [pk for pk, shown in by_exam.items() if not shown.marks])


def with_solutions_shown(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """Those of the attempts whose marks and solutions their student may see."""
    by_exam = _at_exams_of(attempts)
    return _graded_but_for(attempts, [pk for pk, shown in by_exam.items() if not shown.solutions])


def _at_exams_of(attempts: QuerySet[Attempt]) -> dict[int, Feedback]:
    exams = Exam.objects.filter(pk__in=attempts.values("exam"))
    return feedback_by_exam(list(exams.select_related("course")))


def _graded_but_for(attempts: QuerySet[Attempt], exam_ids: list[int]) -> QuerySet[Attempt]:
    return attempts.filter(state=Attempt.State.GRADED).exclude(
        purpose=Attempt.Purpose.EXAM, exam__in=exam_ids
    )
