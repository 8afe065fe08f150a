"""What a student's pages show of queries and regrades."""

from django import template

from courses.models import Enrolment
from exams.models import Attempt
from exams.sitting.paper import PaperPart
from review.marking.models import Query
from review.marking.unread import unread_replies
from review.regrades.models import Effect

register = template.Library()


@register.simple_tag
def queries_about(attempt: Attempt) -> list[Query]:
    return list(Query.objects.filter(item__attempt=attempt))


@register.inclusion_tag("review/marking/_new_replies.html")
def new_replies(student: Enrolment) -> dict[str, int]:
    return {"count": len(unread_replies(student)), "course_id": student.course_id}


@register.filter
def about(queries: list[Query], entry: PaperPart) -> list[Query]:
    return [query for query in queries if (query.item_id, query.part) == entry.key]


@register.simple_tag
def regrades_of(attempt: Attempt) -> list[Effect]:
    stages = Effect.Stage.APPLIED, Effect.Stage.KEPT, Effect.Stage.UNDONE
    applied = Effect.objects.filter(item__attempt=attempt, stage__in=stages, is_corrected=True)
    # Most papers have none, so a join would be built for nothing.
    return list(applied.exclude(before=None).prefetch_related("item", "regrade").order_by("pk"))
