"""Whose variants are drawn next. Courses share the bulk worker by time, so slow code delays only its own."""

from datetime import UTC, datetime, timedelta

from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from questions.models import Version

# For this long, a course that only needs larger pools gives way to those whose authors are waiting.
TOP_UPS_WAIT = timedelta(seconds=30)
SLOW_VARIANT = timedelta(seconds=1)
LONG_AGO = datetime.min.replace(tzinfo=UTC)


def next_in_turn(unfilled: QuerySet[Version]) -> Version | None:
    """The built-in bank counts as a course, but nothing comes before the first variants of its questions."""
    if built_in := unfilled.filter(question__course=None, question__current=None).order_by("pk").first():
        return built_in
    due = _turns_due(unfilled)
    if not due:
        return None
    versions = unfilled.filter(question__course=min(due, key=lambda course: due[course]))
    # The newest has its author waiting, unlike the rest of a big upload.
    unchecked = versions.filter(passed=False).order_by("is_slow", "-pk").first()
    return unchecked or versions.order_by("pool_size", "pk").first()


def end_turn(version: Version, took: timedelta, drawn: int, unfilled: QuerySet[Version]) -> None:
    """Puts the course behind the others that have work, until each could have had as long."""
    courses = set(unfilled.values_list("question__course", flat=True).distinct())
    others = len(courses - {version.question.course_id})
    Version.objects.filter(pk=version.pk).update(
        next_turn_at=timezone.now() + took * max(others, 1), is_slow=took > SLOW_VARIANT * max(drawn, 1)
    )


def _turns_due(unfilled: QuerySet[Version]) -> dict[int | None, datetime]:
    """When each course that has work is due. That sets only their order: the worker never idles."""
    drawn_from = Version.objects.exclude(next_turn_at=None)
    turns = dict(drawn_from.values_list("question__course").annotate(Max("next_turn_at")))
    waiting = unfilled.values_list("question__course").annotate(unchecked=Count("pk", filter=Q(passed=False)))
    due = {}
    for course, unchecked in waiting:
        due[course] = turns.get(course, LONG_AGO)
        if not unchecked:
            due[course] += TOP_UPS_WAIT
    return due
