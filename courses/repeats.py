"""Makes every form safe to send twice: the second send leads where the first did, and does nothing.

Django masks the CSRF token afresh for each page. So a form that comes again with the same token and the
same fields is a double click or a reload, and one filled in on a new page is not.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from hashlib import file_digest
from typing import Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from courses.access import View, signed_in_user
from courses.models import LastForm

# After this, the first send has died with its process, or the second is meant: from a page kept by Back, say.
PATIENCE = timedelta(seconds=30)
PAUSE = 0.05  # seconds between looks at a first send that is still running


def repeatable(view: View) -> View:
    """Spares a busy view the extra queries. It must itself be safe to call twice."""
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view


class RepeatedFormMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        claim: QuerySet[LastForm] | None = getattr(request, "claimed_form", None)
        if claim is None:
            return response
        if isinstance(response, HttpResponseRedirect):
            claim.update(location=response.url, messages=_unread_messages(request))
        else:  # it was refused or only shown, and may be tried again
            claim.update(fingerprint="")
        return response

    def process_view(self, request: HttpRequest, view: View, *_: Any) -> HttpResponse | None:
        if hasattr(view, "is_repeatable") or not _is_ordinary_form(request):
            return None
        user, fingerprint = signed_in_user(request), _fingerprint(request)
        LastForm.objects.get_or_create(user=user)
        while not _claim(user.pk, fingerprint):
            first = LastForm.objects.filter(user=user).first()
            if first is None:  # the first send deleted the account
                return redirect("account_login")
            if first.fingerprint == fingerprint and first.location:
                return _follow(request, first)
            time.sleep(PAUSE)
        claim = LastForm.objects.filter(user=user, fingerprint=fingerprint)
        request.claimed_form = claim  # type: ignore[attr-defined]
        return None


def _is_ordinary_form(request: HttpRequest) -> bool:
    """Scripts send their token in a header, or come from htmx."""
    if "csrfmiddlewaretoken" not in request.POST or "HX-Request" in request.headers:
        return False
    return request.user.is_authenticated


def _fingerprint(request: HttpRequest) -> str:
    """Keyed with the site's secret, since a form may hold a password."""
    contents: list[object] = [request.get_full_path(), *request.POST.lists()]
    for field, files in request.FILES.lists():
        for file in files:
            contents.append((field, file.name, file_digest(file, "sha256").hexdigest()))
            file.seek(0)
    return salted_hmac(__name__, ascii(contents), algorithm="sha256").hexdigest()


def _claim(user_id: int, fingerprint: str) -> bool:
    """Whether this send is the one that runs the view. No lock is held while it does."""
    now = timezone.now()
    is_free = ~Q(fingerprint=fingerprint) | Q(sent_at__lt=now - PATIENCE)
    free = LastForm.objects.filter(is_free, user=user_id)
    return bool(free.update(fingerprint=fingerprint, sent_at=now, location="", messages=[]))


def _follow(request: HttpRequest, first: LastForm) -> HttpResponse:
    """A browser drops the first response of a double click, and its messages with it."""
    unread = _unread_messages(request)
    for level, text in first.messages:
        if (level, text) not in unread:
            messages.add_message(request, level, text)
    return HttpResponseRedirect(first.location)


def _unread_messages(request: HttpRequest) -> list[tuple[int, str]]:
    storage: Any = messages.get_messages(request)
    unread = [(message.level, str(message)) for message in storage]
    storage.used = False  # they are still to be shown
    return unread
