"""An account without a password shows that a session is its owner's by signing in again."""

import time
from typing import Any

from django.http import HttpRequest

from courses.models import User

SESSION_KEY = "proved_at"
FRESH_FOR = 300  # seconds


def note_sign_in(request: HttpRequest, user: User, **_: Any) -> None:
    """Receives `user_logged_in`. Whoever has a password is asked for it instead."""
    if not user.has_usable_password():
        note_proof(request)


def note_proof(request: HttpRequest) -> None:
    request.session[SESSION_KEY] = time.time()


def drop_proof(request: HttpRequest) -> None:
    request.session.pop(SESSION_KEY, None)


def has_fresh_proof(request: HttpRequest) -> bool:
    return bool(time.time() - request.session.get(SESSION_KEY, 0) < FRESH_FOR)
