"""Copies a course for another term: all that staff made, and nothing of its students."""

from datetime import date, timedelta
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model

from courses.models import Course, Enrolment, Role
from exams.definition.shifts import shifted_source
from exams.definition.spec import Release
from exams.definition.terms import terms_of
from exams.grades.release_policy import policy_of
from exams.models import Exam
from questions.models import Question, Variant, Version
from questions.pools import BATCH
from questions.tasks import fill_pools

Row = TypeVar("Row", bound=Model)


def first_date(course: Course) -> date | None:
    """The earliest that a copy would move."""
    terms = [terms_of(exam) for exam in course.exams.all()]
    times = [time for each in terms for time in (each.opens, each.closes) if time]
    days: list[date | None] = [time.astimezone(course.zone).date() for time in times]
    days += course.syllabus.values_list("opens", flat=True)
    return min(filter(None, [*days, course.exam_date]), default=None)


def exams_with_early_solutions(course: Course) -> list[Exam]:
    """Those that close, yet show solutions before then. To release them by hand leaves an exam so."""
    closing = [
        exam for exam in course.exams.order_by("pk") if exam.spec.closes and not exam.spec.is_assignment
    ]
    return [exam for exam in closing if policy_of(exam.spec).solutions == Release.AT_ONCE]


@transaction.atomic
def copy_course(instructor: Enrolment, title: str, shift: timedelta, *, with_staff: bool) -> Course:
    """Raises `OutOfRange`."""
    old = instructor.course
    old.lock()
    new = Course.objects.create(
        title=title, time_zone=old.time_zone, exam_date=old.exam_date and old.exam_date + shift
    )
    staff = old.enrolments.filter(is_active=True, user__isnull=False).exclude(role=Role.STUDENT)
    if not with_staff:
        staff = staff.filter(pk=instructor.pk)
    drafts = old.question_drafts.filter(author__in=staff.values("user"))
    for place in staff:
        _copy(place, course=new, used_code="")
    for rows in old.images, old.attachments, old.exclusions, old.reservations, drafts:
        for row in rows.order_by("pk").iterator(chunk_size=20):
            _copy(row, course=new)
    for question in old.question_set.order_by("pk"):
        _copy_question(question, new)
    exams = {
        exam.pk: _copy(exam, course=new, source=shifted_source(exam.source, shift, old.zone))
        for exam in old.exams.order_by("pk")
    }
    for entry in old.syllabus.all():
        _copy(entry, course=new, opens=entry.opens and entry.opens + shift)
    for offer in old.answered_offers.all():
        _copy(offer, course=new, copy=offer.copy_id and exams[offer.copy_id])
    fill_pools.delay_on_commit()
    return new


def _copy_question(question: Question, course: Course) -> None:
    """With its history, so that a draft still knows the version that it began from."""
    copy = _copy(question, course=course, current=None, latest=None)
    for version in question.versions.order_by("number"):
        is_current = version.pk == question.current_id
        twin = _copy_version(version, copy, _first_variants(version) if is_current else [])
        if is_current:
            copy.current = twin
        if version.pk == question.latest_id:
            copy.latest = twin
    copy.save(update_fields=["current", "latest"])


def _first_variants(version: Version) -> list[Variant]:
    """Enough to deal at once. The worker draws the rest, unless they could not be drawn again."""
    variants = version.variants.filter(in_pool=True).order_by("pk")
    if version.exhausted or version.needs_recheck:
        return list(variants)
    return list(variants[:BATCH])


def _copy_version(version: Version, question: Question, variants: list[Variant]) -> Version:
    twin = _copy(
        version,
        question=question,
        pool_size=min(version.pool_size, len(variants)),
        exhausted=version.exhausted and bool(variants),
        exported_to="",
        leased_until=None,
        next_turn_at=None,
    )
    question.versions.filter(pk=twin.pk).update(created_at=version.created_at)
    Variant.objects.bulk_create(_like(each, version=twin, times_dealt=0) for each in variants)
    return twin


def _copy(row: Row, **changes: Any) -> Row:
    copy = _like(row, **changes)
    copy.save()
    return copy


def _like(row: Row, **changes: Any) -> Row:
    fields = [field for field in row._meta.fields if not field.primary_key and field.name not in changes]
    return type(row)(**{field.attname: getattr(row, field.attname) for field in fields}, **changes)
