"""What the marked paper shows of regrades."""

from django import template

from exams.models import Attempt
from review.regrades.models import Effect

register = template.Library()


@register.simple_tag
def regrades_of(attempt: Attempt) -> list[Effect]:
    applied = Effect.objects.filter(item__attempt=attempt, stage=Effect.Stage.APPLIED, is_corrected=True)
    # Most papers have none, so a join would be built for nothing.
    return list(applied.exclude(before=None).prefetch_related("item", "regrade").order_by("pk"))
