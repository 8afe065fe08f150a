"""Students query a mark or report a question, and staff reply."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import Course, User
from exams.grades.release_policy import Feedback, feedback_for, feedback_for_each
from exams.models import Attempt, Item
from review.marking.models import Query

MAX_LENGTH = 2_000
MAX_UNANSWERED = 50


class TooManyQueries(Exception):
    """The message is for the student."""


def kinds_open_to(attempt: Attempt) -> list[Query.Kind]:
    """Nobody can query a mark that they may not see yet."""
    has_marks = attempt.assigned_id or feedback_for(attempt).marks
    return list(Query.Kind) if has_marks else [Query.Kind.QUESTION]


def shown_to_students(attempts: Sequence[Attempt]) -> list[Feedback]:
    """What staff write waits with the marks, since it may give one away. A drill holds nothing back."""
    return [
        Feedback(marks=True, solutions=True) if attempt.purpose == Attempt.Purpose.DRILL else feedback
        for attempt, feedback in zip(attempts, feedback_for_each(attempts), strict=True)
    ]


@transaction.atomic
def ask(item: Item, part: str, kind: str, text: str) -> None:
    """Sending the same words twice stores them once."""
    enrolment = item.attempt.enrolment
    enrolment.lock()
    waiting = Query.objects.filter(item__attempt__enrolment=enrolment, replied_at=None)
    if waiting.count() >= MAX_UNANSWERED:
        raise TooManyQueries(
            f"You have {MAX_UNANSWERED} queries waiting. Send this one when staff have replied."
        )
    waiting.get_or_create(item=item, part=part, kind=kind, text=text)


def queries_of(course: Course) -> QuerySet[Query]:
    return Query.objects.filter(item__attempt__enrolment__course=course)


def unanswered(course: Course) -> QuerySet[Query]:
    items = Query.objects.filter(replied_at=None).values("item")  # or SQLite looks through every drill
    return queries_of(course).filter(
        replied_at=None, item__in=items, item__attempt__enrolment__is_active=True
    )


def answered(course: Course) -> QuerySet[Query]:
    return queries_of(course).exclude(replied_at=None).order_by("-replied_at", "-pk")


def reports_like(query: Query, course: Course) -> QuerySet[Query]:
    """Other unanswered reports of the same part of the same question."""
    if query.kind != Query.Kind.QUESTION:
        return Query.objects.none()
    slug = query.item.variant.version.question.slug
    alike = unanswered(course).filter(
        kind=query.kind, part=query.part, item__variant__version__question__slug=slug
    )
    return alike.exclude(pk=query.pk)


def reply_to(queries: QuerySet[Query], text: str, author: User) -> int:
    """Returns how many got this reply: none gets a second."""
    return queries.filter(replied_at=None).update(reply=text, replied_by=author, replied_at=timezone.now())
