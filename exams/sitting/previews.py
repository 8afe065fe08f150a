"""What a preview of an answer needs. One comes with every few keystrokes, so it asks the database nothing.

The page holds a signed token, which allows previews of its own attempt and nothing else. A preview changes
nothing, and cannot reveal a key.
"""

from datetime import timedelta
from uuid import UUID

from django.core.cache import caches
from django.core.exceptions import PermissionDenied
from django.core.signing import BadSignature, TimestampSigner

from exams.models import Attempt, items_of
from grading import Form

TOKEN_LIFE = timedelta(days=1)
FORMS_KEPT_SECONDS = 300  # only a regrade can change a form

Forms = dict[tuple[int, str], Form | None]


def preview_token(attempt: Attempt) -> str:
    return _signer(attempt.pk).sign(str(attempt.enrolment.user_id))


def holder_of(token: str, attempt_id: UUID) -> str:
    """The id of the user who was given the token."""
    try:
        return _signer(attempt_id).unsign(token, max_age=TOKEN_LIFE)
    except BadSignature:
        raise PermissionDenied from None


def forms_of(attempt_id: UUID) -> Forms:
    """The form that each answer must take, by position and part. A written answer has none."""
    cache, key = caches["process"], f"forms:{attempt_id}"
    forms: Forms | None = cache.get(key)
    if forms is None:
        items = items_of(attempt_id)
        forms = {(item.position, p.name): p.form for item in items for p in item.variant.content.parts}
        cache.set(key, forms, FORMS_KEPT_SECONDS)
    return forms


def _signer(attempt_id: UUID) -> TimestampSigner:
    return TimestampSigner(salt=f"previews:{attempt_id}")
