"""A launch opens only in the browser that holds its ticket, so nobody can be sent another's.

In a window of its own, the ticket is a cookie that the first step set. In a frame it is a field of our page,
which only the platform can frame. That page's button opens a window, and the field becomes the cookie.
"""

from functools import wraps

from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from campus.launches.handshake import LAUNCH_LIFE, USED, BadLaunch, live_launch
from campus.launches.identities import account_of
from campus.launches.message import message_of
from campus.models import Launch
from campus.views.frames import launch_step
from courses.access import View
from courses.enrolment import Refused

COOKIE = "mockterm_launch"


def with_ticket(response: HttpResponse, nonce: str, ticket: str) -> HttpResponse:
    """Each launch's cookie has its own path, so that two at once do not meet."""
    path = reverse("campus:arrive", args=[nonce])
    response.set_cookie(
        COOKIE, ticket, LAUNCH_LIFE, path=path, secure=settings.USES_TLS, httponly=True, samesite="Lax"
    )
    return response


def in_a_window(view: View) -> View:
    """Takes `nonce` from the URL, and gives the view the launch and its message instead.

    If the launch is spent, the view can count on its owner being signed in.
    """

    @wraps(view)
    def checked(request: HttpRequest, nonce: str) -> HttpResponseBase:
        launch = live_launch(nonce, request.COOKIES.get(COOKIE, ""))
        message = message_of(launch)
        if launch.is_spent and request.user != account_of(launch.platform.issuer, message.subject):
            raise BadLaunch(USED, launch.platform)  # from the history of a shared computer, say
        try:
            return view(request, launch, message)
        except Refused as reason:
            return render(request, "campus/no_entry.html", {"reason": reason}, status=403)
        except IntegrityError:
            raise BadLaunch("The course was changed just as you arrived.", launch.platform) from None

    return launch_step(checked)


def launch_by_form(request: HttpRequest, nonce: str) -> Launch:
    if request.headers.get("Origin") != settings.SITE_URL:
        raise BadLaunch("This sign-in did not begin here.")
    return live_launch(nonce, request.POST.get("ticket", ""))
