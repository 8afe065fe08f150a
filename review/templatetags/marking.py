"""What the marked paper shows of queries and regrades. Each costs one query for a page, not for a part."""

from typing import Any

from django import template
from django.db.models import QuerySet

from exams.models import Attempt, Item
from review.marking.models import Query
from review.regrades.models import Outcome

register = template.Library()


@register.simple_tag(takes_context=True)
def queries_about(context: template.Context, item: Item, part: str) -> list[Query]:
    kept: Any = context.render_context.dicts[0]  # outlives each included template
    key = f"queries of {item.attempt_id}"
    if key not in kept:
        kept[key] = list(Query.objects.filter(item__attempt=item.attempt_id))
    return [query for query in kept[key] if (query.item_id, query.part) == (item.pk, part)]


@register.simple_tag
def regrades_of(attempt: Attempt) -> QuerySet[Outcome]:
    applied = Outcome.objects.filter(item__attempt=attempt, stage=Outcome.Stage.APPLIED, is_corrected=True)
    return applied.exclude(before=None).select_related("item", "regrade").order_by("pk")
