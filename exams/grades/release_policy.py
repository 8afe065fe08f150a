"""What a student may see of an attempt. Whatever shows students their marks or keys asks here first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, F, Max, Q, QuerySet, Value, prefetch_related_objects
from django.utils import timezone

from courses.models import Role
from exams.definition.spec import Release, Spec
from exams.definition.terms import terms_of
from exams.models import GRACE, Accommodation, Attempt, Exam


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

    A student with no attempt open or left holds nothing back.
    """
    closing = {exam.pk: exam for exam in exams if exam.spec.closes}
    ends = {pk: [terms_of(exam).closes] for pk, exam in closing.items()}
    for pk, closes, minutes, used in _own_terms_at(list(closing)):
        allowed = closing[pk].spec.attempts
        if allowed is None or used < allowed:
            own = Accommodation(closes=closes, extra_minutes=minutes)
            ends[pk].append(terms_of(closing[pk], own).closes)
    return {pk: max(filter(None, times)) for pk, times in ends.items()}


def _own_terms_at(exam_ids: list[int]) -> list[tuple[int, datetime | None, int, int]]:
    """Each exam, closing time and extra minutes that some student has, with the attempts that they have used.

    Extra attempts are taken off that number. An open attempt's deadline counts as a closing time, since it
    stays when the exam's is brought forward.
    """
    if not exam_ids:
        return []
    at_this_exam = Q(enrolment__attempts__exam=F("exam"), enrolment__attempts__purpose=Attempt.Purpose.EXAM)
    arranged = Accommodation.objects.filter(
        exam__in=exam_ids, enrolment__is_active=True, enrolment__role=Role.STUDENT
    ).annotate(used=Count("enrolment__attempts", filter=at_this_exam) - F("extra_attempts"))
    sitting = Attempt.objects.filter(
        exam__in=exam_ids, state=Attempt.State.OPEN, purpose=Attempt.Purpose.EXAM
    )
    latest = sitting.values_list("exam").annotate(Max("deadline"), minutes=Value(0), used=Value(0))
    return list(arranged.values_list("exam", "closes", "extra_minutes", "used").union(latest))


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
