"""A launch opens only in the browser that holds its ticket, so nobody can be sent another's.

In a window of its own, the ticket is a cookie that the first step set. In a frame it is a field of our page,
which only the platform can frame. That page's button opens a window, and the field becomes the cookie.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campus.launches.handshake import LAUNCH_LIFE, BadLaunch, live_launch
from campus.models import Launch

COOKIE = "mockterm_launch"


def with_ticket(response: HttpResponse, nonce: str, ticket: str) -> HttpResponse:
    """Each launch's cookie has its own path, so that two at once do not meet."""
    path = reverse("campus:arrive", args=[nonce])
    response.set_cookie(
        COOKIE, ticket, LAUNCH_LIFE, path=path, secure=settings.USES_TLS, httponly=True, samesite="Lax"
    )
    return response


def launch_by_cookie(request: HttpRequest, nonce: str) -> Launch:
    return live_launch(nonce, request.COOKIES.get(COOKIE, ""))


def launch_by_form(request: HttpRequest, nonce: str) -> Launch:
    if request.headers.get("Origin") != settings.SITE_URL:
        raise BadLaunch("This sign-in did not begin here.")
    return live_launch(nonce, request.POST.get("ticket", ""))
