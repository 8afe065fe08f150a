"""Unpublished text. Each instructor has their own, so only publishing can collide with a colleague."""

from dataclasses import dataclass

from django.db import transaction

from courses.models import Course, User
from questions.models import Draft


@dataclass
class DraftConflict(Exception):
    """Another of the author's tabs has saved a text that this one has not seen."""

    draft: Draft


@transaction.atomic
def save_draft(course: Course, slug: str, author: User, source: str, *, base: int, replaces: str) -> Draft:
    """`replaces` is the revision that the author last saw. Safe to send twice."""
    draft, _ = Draft.objects.select_for_update().get_or_create(
        course=course, slug=slug, author=author, defaults={"source": source, "base": base}
    )
    if draft.source != source and draft.revision != replaces:
        raise DraftConflict(draft)
    draft.source, draft.base = source, base
    draft.save()
    return draft
