"""What the marked paper shows of queries and regrades. Each costs one query for a page, not for a part."""

from typing import Any
from uuid import UUID

from django import template
from django.db.models import QuerySet

from courses.compiled import compiled_once
from exams.models import Attempt
from exams.paper import PaperPart
from review.marking.models import Query
from review.regrades.models import Outcome

register = template.Library()


@register.simple_tag(takes_context=True)
def queries_about(context: template.Context, entry: PaperPart) -> list[Query]:
    kept: Any = context.render_context.dicts[0]  # outlives each included template
    if (attempt_id := entry.item.attempt_id) not in kept:
        kept[attempt_id] = _queries(attempt_id)
    return [q for q in kept[attempt_id] if (q.item_id, q.part) == (entry.item.pk, entry.part.name)]


@compiled_once
def _queries(attempt_id: UUID) -> QuerySet[Query]:
    return Query.objects.filter(item__attempt=attempt_id)


@register.simple_tag
def regrades_of(attempt: Attempt) -> list[Outcome]:
    return _corrections(attempt.pk)


@compiled_once
def _corrections(attempt_id: UUID) -> QuerySet[Outcome]:
    applied = Outcome.objects.filter(item__attempt=attempt_id, stage=Outcome.Stage.APPLIED, is_corrected=True)
    return applied.exclude(before=None).select_related("item", "regrade").order_by("pk")
