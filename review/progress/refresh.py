"""Keeps a course's stored progress up with its grades, a few students at a time."""

import time
from collections.abc import Sequence
from datetime import timedelta
from zlib import crc32

import msgspec
from django.db.models import Q, QuerySet
from django.utils import timezone

from courses.models import Course, Enrolment, Role
from exams.grades.release_policy import feedback_by_exam
from exams.grades.stamps import MARKS_STAMP
from exams.models import Attempt
from questions.models import Question
from review.progress.models import ClassProgress, StudentProgress
from review.progress.report import ClassReport, History
from review.progress.student import progress_of, taught_questions
from review.progress.summary import common_slips, mastery_table

FRESH_FOR = timedelta(minutes=5)
ASK_AGAIN_AFTER = timedelta(minutes=2)
RECENTLY = timedelta(hours=2)
BATCH = 100
BATCH_SECONDS = 1  # of the processor


def request_refresh(course: Course) -> ClassProgress | None:
    """Records that the worker owes a newer report. None if the last is fresh, or the worker is at it."""
    now = timezone.now()
    progress, _ = ClassProgress.objects.defer("data").get_or_create(course=course)
    is_old = Q(touched_at=None) & (Q(made_at=None) | Q(made_at__lt=now - FRESH_FOR))
    was_lost = Q(touched_at__lt=now - ASK_AGAIN_AFTER)
    is_due = ClassProgress.objects.filter(is_old | was_lost, pk=progress.pk).update(touched_at=now)
    return progress if is_due else None


def recently_active_courses() -> QuerySet[Course]:
    recent = Attempt.objects.filter(state_since__gt=timezone.now() - RECENTLY)
    return Course.objects.filter(pk__in=recent.values("enrolment__course"))


def refresh_batch(course_id: int, after: int) -> int | None:
    """Does the students that follow this id. Returns the last that it did, or None at the end.

    Safe to run twice: a run that finds another ahead of it stops.
    """
    owed = ClassProgress.objects.filter(course=course_id, done_up_to=after).exclude(touched_at=None)
    if not owed.exists():
        return None
    course = Course.objects.get(pk=course_id)
    students = course.enrolments.filter(role=Role.STUDENT, is_active=True)
    if batch := list(students.filter(pk__gt=after).order_by("pk")[:BATCH]):
        last = _refresh_students(course, batch)
        return last if owed.update(done_up_to=last, touched_at=timezone.now()) else None
    data = msgspec.to_builtins(_report_on(students))
    owed.update(data=data, made_at=timezone.now(), touched_at=None, done_up_to=0)
    return None


def _refresh_students(course: Course, students: Sequence[Enrolment]) -> int:
    """Returns the id of the last that there was time for. A grade that lands meanwhile changes the stamp."""
    bank = taught_questions(course)
    stamps = _stamps(course, students, bank)
    stored = dict(StudentProgress.objects.filter(enrolment__in=students).values_list("enrolment", "stamp"))
    stop_at, changed = time.thread_time() + BATCH_SECONDS, []
    for student in students:
        if stamps.get(student.pk, "") != stored.get(student.pk, ""):
            progress = progress_of(student, bank)
            progress.stamp = stamps.get(student.pk, "")
            changed.append(progress)
        if time.thread_time() >= stop_at:
            break
    fields = ["stamp", "practised", "last_practised", "stuck_on", "history"]
    StudentProgress.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["enrolment"], update_fields=fields
    )
    return student.pk


def _stamps(course: Course, students: Sequence[Enrolment], bank: Sequence[Question]) -> dict[int, str]:
    """Mastery changes with marks, but also when an exam's solutions are shown or a topic opens."""
    held_back = [
        pk for pk, shown in feedback_by_exam(list(course.exams.all())).items() if not shown.solutions
    ]
    attempts = Attempt.objects.filter(enrolment__in=students).exclude(exam__in=held_back)
    rows = attempts.values_list("enrolment").annotate(**MARKS_STAMP)
    taught = crc32(repr([question.pk for question in bank]).encode())
    return {student: " ".join(map(str, [taught, *stamp])) for student, *stamp in rows}


def _report_on(students: QuerySet[Enrolment]) -> ClassReport:
    stored = StudentProgress.objects.filter(enrolment__in=students).values_list("history", flat=True)
    histories = [msgspec.json.decode(each, type=History) for each in stored]
    return ClassReport(mastery_table(histories), common_slips(histories))
