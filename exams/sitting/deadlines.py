"""Changes of terms, and what they do to the deadlines of students who are sitting."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import Course, Enrolment
from exams.definition.edits import locked_exam
from exams.definition.terms import Terms, terms_of
from exams.models import GRACE, Accommodation, Attempt, Exam

NOTICE = timedelta(minutes=5)  # the least that is left to a student whose time is cut


@transaction.atomic
def accommodate(exam: Exam, student: Enrolment, **changes: datetime | int | None) -> None:
    """Replaces the student's accommodation. With no changes, they have everyone's terms again."""
    exam = locked_exam(exam)
    student.lock()
    old = exam.accommodations.filter(enrolment=student).first() or Accommodation()
    new = Accommodation(exam=exam, enrolment=student, **changes)
    exam.accommodations.filter(enrolment=student).delete()
    if any(changes.values()):
        new.save()
    for attempt in _locked(being_sat(exam).filter(enrolment=student)):
        _move_deadline(attempt, _accommodated_deadline(attempt, exam, old, new))


def _accommodated_deadline(
    attempt: Attempt, exam: Exam, old: Accommodation, new: Accommodation
) -> datetime | None:
    """An attempt may have more time than its terms give, since an edit takes none. It keeps that lead."""
    old_terms, new_terms = terms_of(exam, old), terms_of(exam, new)
    by_terms = new_terms.deadline(attempt.started_at)
    if by_terms is None or attempt.deadline is None:
        return by_terms
    gained = timedelta(minutes=new.extra_minutes - old.extra_minutes)
    kept = attempt.deadline + gained
    if new_terms.closes and (old_terms.closes is None or new_terms.closes < old_terms.closes + gained):
        kept = min(kept, new_terms.closes)  # staff have brought this student's closing time forward
    return max(kept, by_terms)


def follow_edit(exam: Exam, **_: object) -> None:
    """Gives open attempts the exam's new terms. Runs in the transaction of the edit."""
    own = {each.enrolment_id: each for each in exam.accommodations.all()}
    for attempt in _locked(being_sat(exam)):
        _extend(attempt, terms_of(exam, own.get(attempt.enrolment_id)))


def follow_time_zone(instance: Course, update_fields: Collection[str] | None, **_: object) -> None:
    """Closing times are on the course's wall clock, so a new zone is an edit of each exam."""
    if "time_zone" in (update_fields or ()):
        with transaction.atomic():
            # In the order that everyone locks them: exams, and then attempts by id.
            exams = list(instance.exams.select_for_update(no_key=True).order_by("pk"))
            list(_locked(Attempt.objects.filter(exam__in=exams, state=Attempt.State.OPEN)).only("pk"))
            for exam in exams:
                follow_edit(exam)


def follow_link(place: Enrolment, **_: object) -> None:
    """Extra time that came with a row of the roster reaches an exam in progress."""
    for own in place.accommodations.select_related("exam__course"):
        for attempt in _locked(being_sat(own.exam).filter(enrolment=place)):
            _extend(attempt, terms_of(own.exam, own))


def being_sat(exam: Exam) -> QuerySet[Attempt]:
    attempts = exam.attempts.filter(state=Attempt.State.OPEN, purpose=Attempt.Purpose.EXAM)
    return attempts.exclude(deadline__lt=timezone.now() - GRACE)


def _locked(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    return attempts.select_for_update(no_key=True).order_by("pk")


def _extend(attempt: Attempt, terms: Terms) -> None:
    """Moves the deadline to fit the terms, but only later, so that a wrong edit cannot cut time short."""
    deadline = terms.deadline(attempt.started_at)
    if attempt.deadline and (deadline is None or deadline > attempt.deadline):
        _move_deadline(attempt, deadline)
    elif terms.closes and not attempt.deadline:  # or it would still be open when solutions are shown
        _move_deadline(attempt, terms.closes)


def _move_deadline(attempt: Attempt, deadline: datetime | None) -> None:
    soonest = min(filter(None, [timezone.now() + NOTICE, attempt.deadline]))
    attempt.deadline = deadline and max(deadline, soonest)
    attempt.save(update_fields=["deadline"])
