"""Links someone on a platform to an account that they had here before. It takes both sign-ins.

The browser is signed out first and the last step names both, since the computer may be a shared one.
"""

from datetime import timedelta
from typing import NamedTuple

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campus.launches.identities import link_identity, unlink
from campus.models import Platform
from courses.access import signed_in_user
from courses.enrolment import Refused

COOKIE = "mockterm_linking"
TIME_TO_SIGN_IN = timedelta(minutes=15)


class Linking(NamedTuple):
    platform: str  # its name
    issuer: str
    subject: str
    name: str
    onward: str


def begin_linking(
    request: HttpRequest, platform: Platform, subject: str, name: str, onward: str
) -> HttpResponse:
    get_adapter().logout(request)  # single sign-on then asks who is there, too
    messages.info(
        request,
        f"Sign in to the account that you had here, to link it with {platform}. "
        "If you have none, open the activity there again.",
    )
    path = reverse("campus:link_account")
    response = redirect_to_login(path)
    value = signing.dumps(Linking(platform.name, platform.issuer, subject, name, onward), salt=__name__)
    response.set_cookie(
        COOKIE, value, TIME_TO_SIGN_IN, path=path, secure=settings.USES_TLS, httponly=True, samesite="Lax"
    )
    return response


@require_POST
@login_required
def find_account(request: HttpRequest) -> HttpResponse:
    """For someone who was given a new account by their first launch, and had one already."""
    user = signed_in_user(request)
    for identity in user.campus_identities.all() if user.is_campus_only else []:
        if platform := Platform.objects.filter(issuer=identity.issuer).first():
            return begin_linking(request, platform, identity.subject, user.name, reverse("home"))
    return redirect("account")


@never_cache
@login_required
def link_account(request: HttpRequest) -> HttpResponse:
    try:
        linking = Linking(
            *signing.loads(request.COOKIES.get(COOKIE, ""), salt=__name__, max_age=TIME_TO_SIGN_IN)
        )
    except signing.BadSignature:
        messages.warning(request, "Nothing is waiting to be linked. Open Mockterm from your course again.")
        return redirect("home")
    if request.method != "POST":
        return render(request, "campus/link_account.html", {"linking": linking})
    response = redirect("home")
    if "link" in request.POST:
        try:
            link_identity(linking.issuer, linking.subject, signed_in_user(request))
        except Refused as reason:
            messages.warning(request, f"Nothing was linked. {reason}")
        else:
            messages.success(request, f"{linking.platform} now opens this account.")
            response = redirect(linking.onward)
    response.delete_cookie(COOKIE, path=request.path)
    return response


@require_POST
@login_required
def unlink_account(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not user.is_campus_only:  # else it would lock them out
        unlink(user, kept_session=request.session.session_key)
        messages.success(request, "No learning system opens this account now, and none gets its scores.")
    return redirect("account")
