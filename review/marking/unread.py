"""Which of the staff's replies a student has yet to read."""

from courses.models import Enrolment
from review.marking.models import Query
from review.marking.queries import shown_to_students


def unread_replies(student: Enrolment) -> list[Query]:
    """Leaves out those that wait with the marks."""
    own = Query.objects.filter(item__attempt__enrolment=student).select_related("item__attempt")
    unread = list(own.filter(replied_at__isnull=False, is_reply_read=False))
    shown = shown_to_students([query.item.attempt for query in unread])
    return [query for query, feedback in zip(unread, shown, strict=True) if feedback.marks]


def mark_as_read(shown: list[Query]) -> None:
    unread = [query.pk for query in shown if query.replied_at and not query.is_reply_read]
    Query.objects.filter(pk__in=unread).update(is_reply_read=True)
