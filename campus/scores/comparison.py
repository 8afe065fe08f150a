"""Reads the scores of a linked course, and brings its deliveries up to date with them."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import product

from django.db import transaction
from django.utils import timezone

from campus.models import Column, CourseLink, Delivery, Member, Platform, ScoreChange
from campus.scores.deliveries import withdraw
from exams.grades.release_policy import feedback_by_exam, last_closing_times
from exams.grades.scores import Result, Score, Scores, ScoreStatus
from exams.models import GRACE, Exam

# A change of marks or an edit is noted at once. This finds all else, such as an extension.
BETWEEN_COMPARISONS = timedelta(minutes=5)
BETWEEN_COMPARISONS_IF_ARCHIVED = timedelta(days=1)
CHANGES_AT_ONCE = 500


def compare_changed(platform: Platform) -> None:
    """A change that is noted while this runs keeps its row, and so is read next time."""
    noted = ScoreChange.objects.filter(member__link__platform=platform).order_by("pk")
    changes = dict(noted.values_list("pk", "member")[:CHANGES_AT_ONCE])
    members = list(Member.objects.filter(pk__in=set(changes.values())).select_related("enrolment"))
    for link in platform.links.filter(pk__in={member.link_id for member in members}):
        _compare(link, [member for member in members if member.link_id == link.pk])
    ScoreChange.objects.filter(pk__in=changes).delete()


def compare_course(link: CourseLink) -> None:
    _compare(link, None)
    # Unless it was asked for again in the meantime.
    CourseLink.objects.filter(pk=link.pk, compare_at=link.compare_at).update(compare_at=_next_time(link))


def _next_time(link: CourseLink) -> datetime:
    """Sooner if an exam closes before then, which may release its marks."""
    now = timezone.now()
    usual = BETWEEN_COMPARISONS_IF_ARCHIVED if link.course.is_archived else BETWEEN_COMPARISONS
    exams = list(Exam.objects.filter(campus_columns__link=link).select_related("course"))
    releases = [closing + 2 * GRACE for closing in last_closing_times(exams).values()]
    return min([now + usual, *(time for time in releases if time > now)])


def _compare(link: CourseLink, some: Sequence[Member] | None) -> None:
    """For some members, or else for all."""
    columns = {each: each.exam for each in link.columns.select_related("exam__course") if each.exam}
    if not columns:
        return
    exams = list(set(columns.values()))
    stored = Delivery.objects.filter(column__link=link)
    if some is None:
        members, scores = list(link.members.select_related("enrolment")), Scores(exams)
    else:
        members, scores = list(some), Scores(exams, [member.enrolment for member in some])
        stored = stored.filter(member__in=some)
    released = {pk for pk, shown in feedback_by_exam(exams).items() if shown.marks}
    deliveries = {(each.column_id, each.member_id): each for each in stored}
    owed, withdrawn = [], []
    for column, member in product(columns, members):
        score = scores.of(member.enrolment, columns[column])
        delivery = deliveries.get((column.pk, member.pk))
        if delivery is None and _is_only_begun(score):
            continue
        result = score.scored if score.is_finished and column.exam_id in released else None
        if result and not (delivery and _stands_for(delivery, result)):
            owed.append(_delivery(column, member, result))
        elif delivery and result is None and delivery.state != Delivery.State.WITHDRAWN:
            withdrawn.append(delivery.pk)
    _store(owed, withdrawn)


def _is_only_begun(score: Score) -> bool:
    """An assignment that has earned nothing yet. In a gradebook, its 0 would read as a fail."""
    return score.status == ScoreStatus.MAY_RISE and not any(result.earned for result in score.results)


def _stands_for(delivery: Delivery, result: Result) -> bool:
    is_same = (delivery.earned, delivery.points) == (result.earned or 0, result.points)
    return is_same and delivery.state != Delivery.State.WITHDRAWN


def _delivery(column: Column, member: Member, result: Result) -> Delivery:
    return Delivery(
        column=column,
        member=member,
        earned=result.earned or 0,
        points=result.points,
        handed_in_at=result.closed_at or result.started_at,
        due_at=timezone.now(),
    )


def _store(owed: Sequence[Delivery], withdrawn: Sequence[int]) -> None:
    if not owed and not withdrawn:
        return
    with transaction.atomic():
        Delivery.objects.bulk_create(
            owed,
            update_conflicts=True,
            unique_fields=["column", "member"],
            update_fields=["earned", "points", "handed_in_at", "state", "due_at", "tries", "problem"],
        )
        withdraw(Delivery.objects.filter(pk__in=withdrawn))
