"""Changes of terms, and what they do to the deadlines of students who are sitting."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from decimal import Decimal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import Course, Enrolment
from exams.definition.arrangements import NO_ARRANGEMENT, Arrangement, arrangements_at
from exams.definition.edits import locked_exam
from exams.definition.terms import Terms, own_terms_at, terms_for, terms_of
from exams.models import GRACE, Attempt, Exam

NOTICE = timedelta(minutes=5)  # the least that is left to a student whose time is cut


@transaction.atomic
def accommodate(exam: Exam, student: Enrolment, **changes: datetime | int | None) -> None:
    """Replaces the student's accommodation. With no changes, they have everyone's terms again."""
    exam = locked_exam(exam)
    student.lock()
    with _deadlines_following([exam]):
        exam.accommodations.filter(enrolment=student).delete()
        if any(changes.values()):
            exam.accommodations.create(enrolment=student, **changes)


@transaction.atomic
def set_multiplier(course: Course, students: Collection[Enrolment], multiplier: Decimal) -> None:
    """Multiplies their time at every timed exam of the course. 1 gives them the usual time again."""
    course.lock()
    with _deadlines_following(_locked_exams(course)):
        course.enrolments.filter(pk__in=[each.pk for each in students]).update(time_multiplier=multiplier)


@transaction.atomic
def set_window(exam: Exam, section: str, opens: datetime | None, closes: datetime | None) -> None:
    """With no times, the section has the exam's own again."""
    exam = locked_exam(exam)
    with _deadlines_following([exam]):
        exam.section_windows.filter(section=section).delete()
        if opens and closes:
            exam.section_windows.create(section=section, opens=opens, closes=closes)


@contextmanager
def _deadlines_following(exams: Sequence[Exam]) -> Iterator[None]:
    """Moves the deadline of each open attempt whose arrangement the block changes. The exams are locked."""
    before = arrangements_at(exams)
    yield
    after = arrangements_at(exams)
    changed = {student for (_, student), _ in before.items() ^ after.items()}
    _lock_open_attempts(Attempt.objects.filter(exam__in=exams, enrolment__in=changed))
    for exam in exams:
        for attempt in being_sat(exam).filter(enrolment__in=changed):
            old = before.get((exam.pk, attempt.enrolment_id), NO_ARRANGEMENT)
            new = after.get((exam.pk, attempt.enrolment_id), NO_ARRANGEMENT)
            if new != old:
                _move_deadline(attempt, _accommodated_deadline(attempt, exam, old, new))


def _accommodated_deadline(
    attempt: Attempt, exam: Exam, old: Arrangement, new: Arrangement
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
    usual, own = terms_of(exam), own_terms_at([exam])
    for attempt in _locked(being_sat(exam)):
        _extend(attempt, own.get((exam.pk, attempt.enrolment_id), usual))


def follow_time_zone(instance: Course, update_fields: Collection[str] | None, **_: object) -> None:
    """Closing times are on the course's wall clock, so a new zone is an edit of each exam."""
    if "time_zone" in (update_fields or ()):
        follow_course(instance)


@transaction.atomic
def follow_course(course: Course, **_: object) -> None:
    """Gives every open attempt its student's terms as they now are, as after a change of section."""
    exams = _locked_exams(course)
    _lock_open_attempts(Attempt.objects.filter(exam__in=exams))
    for exam in exams:
        follow_edit(exam)


def follow_link(place: Enrolment, **_: object) -> None:
    """Extra time that came with a row of the roster reaches an exam in progress."""
    for exam in place.course.exams.filter(attempts__enrolment=place, attempts__state=Attempt.State.OPEN):
        for attempt in _locked(being_sat(exam).filter(enrolment=place)):
            _extend(attempt, terms_for(place, exam))


def being_sat(exam: Exam) -> QuerySet[Attempt]:
    attempts = exam.attempts.filter(state=Attempt.State.OPEN, purpose=Attempt.Purpose.EXAM)
    return attempts.exclude(deadline__lt=timezone.now() - GRACE)


def _locked_exams(course: Course) -> list[Exam]:
    return list(course.exams.select_for_update(no_key=True).order_by("pk"))


def _lock_open_attempts(attempts: QuerySet[Attempt]) -> None:
    """All at once, since those of several exams must still be locked by id."""
    list(_locked(attempts.filter(state=Attempt.State.OPEN)).only("pk"))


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
