"""As `access.for_owner`, with fewer queries, for what the exam page's script asks while a class works.

Each web process remembers for a few minutes who was signed in with a session.
"""

from datetime import datetime
from functools import wraps
from hashlib import sha256
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.db.models import Exists, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.views.decorators.cache import never_cache

from courses.access import View
from courses.compiled import compiled_once
from exams.answer_forms import REMEMBERED_SECONDS, form_of
from exams.models import Item
from exams.spec import MAX_QUESTIONS
from grading import Form

Owner = tuple[int, str]  # the id of a user, and the hash of their password


def for_owner_of_part(view: View) -> View:
    """Gives the view an item, and the name and form of its part."""

    @wraps(view)
    def checked(request: HttpRequest, attempt_id: UUID, position: int, name: str) -> HttpResponseBase:
        if not (item := _item_of_owner(request, attempt_id, position)):
            return _refusal(request)
        return view(request, item, name, _form_or_404(attempt_id, position, name))

    return never_cache(checked)


def for_owner_of_clock(view: View) -> View:
    """Gives the view an attempt, of which only the purpose, state and deadline are loaded."""

    @wraps(view)
    def checked(request: HttpRequest, attempt_id: UUID) -> HttpResponseBase:
        item = _item_of_owner(request, attempt_id, position=1)
        return view(request, item.attempt) if item else _refusal(request)

    return never_cache(checked)


def for_recent_owner(view: View) -> View:
    """Gives the view a user's id and a part's form, mostly with no query: a session that owned the attempt
    a few minutes ago is taken at its word. So it is only for a view that changes and reveals nothing."""

    @wraps(view)
    def checked(request: HttpRequest, attempt_id: UUID, position: int, name: str) -> HttpResponseBase:
        owner = _recent_owner(request, attempt_id)
        if not (owner or _item_after_full_check(request, attempt_id, position)):
            raise Http404
        return view(request, owner[0] if owner else request.user.pk, _form_or_404(attempt_id, position, name))

    return never_cache(checked)


def _refusal(request: HttpRequest) -> HttpResponseBase:
    if request.user.is_authenticated:
        raise Http404
    return redirect_to_login(request.get_full_path())


def _item_of_owner(request: HttpRequest, attempt_id: UUID, position: int) -> Item | None:
    """Always asks the database, so signing out takes effect at once."""
    owner = _recent_owner(request, attempt_id)
    item = _item_if_still_own(request, owner, attempt_id, position) if owner else None
    return item or _item_after_full_check(request, attempt_id, position)


def _recent_owner(request: HttpRequest, attempt_id: UUID) -> Owner | None:
    owner: Owner | None = caches["process"].get(_key(request, attempt_id))
    return owner


def _key(request: HttpRequest, attempt_id: UUID) -> str:
    return f"owner:{attempt_id}:{sha256(str(request.session.session_key).encode()).hexdigest()}"


def _item_after_full_check(request: HttpRequest, attempt_id: UUID, position: int) -> Item | None:
    if not request.user.is_authenticated:
        return None
    owner = request.user.pk, request.user.password
    if item := _item_if_still_own(request, owner, attempt_id, position):
        caches["process"].set(_key(request, attempt_id), owner, REMEMBERED_SECONDS)
    return item


def _item_if_still_own(request: HttpRequest, owner: Owner, attempt_id: UUID, position: int) -> Item | None:
    if position > MAX_QUESTIONS:  # SQLite raises on a number that it cannot hold
        return None
    items = _own_item(attempt_id, position, *owner, str(request.session.session_key), timezone.now())
    return items[0] if items else None


@compiled_once
def _own_item(
    attempt_id: UUID, position: int, user_id: int, password: str, session_key: str, now: datetime
) -> QuerySet[Item]:
    """A session's key is never handed on to another user, so these are all the ways in which it can lapse."""
    signed_in = Exists(Session.objects.filter(pk=session_key, expire_date__gt=now))
    own = Item.objects.filter(
        signed_in,
        attempt__enrolment__is_active=True,
        attempt__enrolment__user=user_id,
        attempt__enrolment__user__is_active=True,
        attempt__enrolment__user__password=password,
    )
    item = own.filter(attempt=attempt_id, position=position).order_by()
    return item.select_related("attempt").only("attempt__purpose", "attempt__state", "attempt__deadline")


def _form_or_404(attempt_id: UUID, position: int, name: str) -> Form | None:
    try:
        return form_of(attempt_id, position, name)
    except KeyError:
        raise Http404 from None
