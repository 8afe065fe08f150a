"""What the marked paper shows of regrades."""

from uuid import UUID

from django import template
from django.db.models import QuerySet

from courses.compiled import compiled_once
from exams.models import Attempt
from review.regrades.models import Outcome

register = template.Library()


@register.simple_tag
def regrades_of(attempt: Attempt) -> list[Outcome]:
    return _corrections(attempt.pk)


@compiled_once
def _corrections(attempt_id: UUID) -> QuerySet[Outcome]:
    applied = Outcome.objects.filter(item__attempt=attempt_id, stage=Outcome.Stage.APPLIED, is_corrected=True)
    return applied.exclude(before=None).select_related("item", "regrade").order_by("pk")
