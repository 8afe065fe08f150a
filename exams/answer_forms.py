"""The form that each answer of an attempt must take, which is all that a save or a preview needs of it."""

from uuid import UUID

from django.core.cache import caches

from exams.models import Item
from grading import Form

REMEMBERED_SECONDS = 300  # only a regrade can change a form


def form_of(attempt_id: UUID, position: int, name: str) -> Form | None:
    """None for a written answer. Raises KeyError if there is no such part."""
    cache, key = caches["process"], f"forms:{attempt_id}"
    forms: dict[tuple[int, str], Form | None] | None = cache.get(key)
    if forms is None:
        items = Item.objects.filter(attempt=attempt_id).select_related("variant").defer("variant__evidence")
        forms = {
            (item.position, part.name): part.form for item in items for part in item.variant.content.parts
        }
        cache.set(key, forms, REMEMBERED_SECONDS)
    return forms[position, name]
