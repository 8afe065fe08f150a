"""The form that each answer of an attempt must take, which is all that a save or a preview needs of it."""

from uuid import UUID

from django.core.cache import caches

from exams.models import items_of
from grading import Form

REMEMBERED_SECONDS = 300  # only a regrade can change a form


def form_of(attempt_id: UUID, position: int, name: str) -> Form | None:
    """None for a written answer. Raises KeyError if there is no such part."""
    cache, key = caches["process"], f"forms:{attempt_id}"
    forms: dict[tuple[int, str], Form | None] | None = cache.get(key)
    if forms is None:
        items = items_of(attempt_id)
        forms = {(item.position, p.name): p.form for item in items for p in item.variant.content.parts}
        cache.set(key, forms, REMEMBERED_SECONDS)
    return forms[position, name]
