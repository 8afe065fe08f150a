"""A trip to the provider starts from a link, and not a form.

Browsers hold each redirect after a form to the CSP's `form-action`, and a provider may pass people on to
any host. A trip that someone is tricked into starting can only sign them in as themselves: all else waits
for a form.
"""

import logging
from functools import wraps
from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from courses.access import View, signed_in_user
from courses.accounts import HAS_SIGNED_OUT, Backend
from courses.enrolment import Refused
from courses.models import User
from mockterm.accounts.admission import code_in
from mockterm.accounts.forms import PasswordForm
from mockterm.accounts.proof import drop_proof, has_fresh_proof, note_proof
from mockterm.accounts.sso import identities
from mockterm.accounts.sso.claims import Failure
from mockterm.accounts.sso.configuration import current_sso
from mockterm.accounts.sso.forms import NewAccountForm, OldAccountForm
from mockterm.accounts.sso.provider import Broken, Stale, receive_from_provider, send_to_provider
from mockterm.accounts.sso.trips import Purpose, Trip, arrival, forget_arrival, note_arrival

logger = logging.getLogger(__name__)


def step(view: View) -> View:
    """Gives a `Failure` its page."""

    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except Failure as failure:
            is_broken = isinstance(failure, Broken)
            if is_broken:
                logger.error("Single sign-on failed: %s", str(failure))
            context = {"reason": failure, "is_broken": is_broken}
            return render(request, "socialaccount/failure.html", context, status=failure.status)

    return wrapper


@step
def start(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(_next_url(request))
    forget_arrival(request)
    ask_again = "again" in request.GET or HAS_SIGNED_OUT in request.session
    return send_to_provider(request, Trip(Purpose.SIGN_IN, _next_url(request)), ask_again)


@step
@login_required
def start_confirmation(request: HttpRequest) -> HttpResponse:
    return send_to_provider(request, Trip(Purpose.CONFIRM, reverse("account_delete")), ask_again=True)


@step
def start_link(request: HttpRequest) -> HttpResponse:
    forget_arrival(request)
    user, account = request.user, ""
    if isinstance(user, User) and not user.has_usable_password() and not identities.identity_of(user):
        if not has_fresh_proof(request):
            raise Failure("Come in again the way you usually do, and then link within five minutes.")
        account = identities.stamp(user)
    return send_to_provider(request, Trip(Purpose.LINK, _next_url(request), account), ask_again=True)


@step
def start_operators_link(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id).first()
    if user is None or not identities.LinkTokens().check_token(user, token):
        raise Failure("This link has been used, or is over three days old. Ask for a new one.")
    trip = Trip(Purpose.LINK, reverse("home"), identities.stamp(user))
    return send_to_provider(request, trip, ask_again=True)


@step
def callback(request: HttpRequest) -> HttpResponse:
    try:
        visitor, trip = receive_from_provider(request)
    except Stale:
        if request.user.is_authenticated:  # they pressed Back
            return redirect("home")
        raise
    owner = identities.owner_of(visitor)
    if trip.purpose == Purpose.CONFIRM:
        if owner != request.user:
            raise Failure("That is not the sign-in that this account is linked to.")
        note_proof(request)
    elif trip.purpose == Purpose.SIGN_IN and owner:
        identities.refresh_details(visitor)
        _sign_in(request, owner)
    else:
        note_arrival(request, visitor, trip)
        return redirect("sso:link" if trip.purpose == Purpose.LINK else "sso:welcome")
    return redirect(trip.next_url)


@step
@rate_limit(action="signup")
def welcome(request: HttpRequest) -> HttpResponse:
    """Nobody is given an account unasked, since they may have one with work in it."""
    if request.user.is_authenticated:
        return redirect("home")
    visitor, trip = arrival(request, Purpose.SIGN_IN)
    initial = {"name": visitor.name, "code": code_in(trip.next_url)}
    form = NewAccountForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            with transaction.atomic():
                user = identities.create_account(visitor, form.cleaned_data["name"])
                place = form.admit(user)
        except Refused as reason:
            form.add_error("code", str(reason))
        else:
            _sign_in(request, user)
            return redirect(place or trip.next_url)
    is_address_taken = User.objects.filter(email=visitor.email).exists()
    context = {"form": form, "visitor": visitor, "trip": trip, "is_address_taken": is_address_taken}
    return render(request, "socialaccount/welcome.html", context)


@step
@sensitive_post_parameters()
def link(request: HttpRequest) -> HttpResponse:
    """Asks for the password even of someone who is signed in, since the session may not be theirs."""
    if "cancel" in request.POST:
        forget_arrival(request)
        return redirect("home")
    visitor, trip = arrival(request, Purpose.LINK)
    is_post = request.method == "POST"
    user: User | None
    if trip.account:
        form, user = None, identities.account_with(trip.account)
    else:
        initial = {"login": getattr(request.user, "email", None) or visitor.email}
        form = OldAccountForm(request.POST if is_post else None, request=request, initial=initial)
        user = form.user if form.is_valid() else None
    if not (is_post and user):
        context = {"form": form, "visitor": visitor, "account": user}
        return render(request, "socialaccount/link.html", context)
    _require_usable(user)
    identities.link(visitor, user, replace=bool(trip.account))
    _sign_in(request, user)
    messages.success(request, f"Linked. From now on, sign in with {current_sso().name}.")
    return redirect(trip.next_url)


@never_cache
@login_required
@sensitive_post_parameters()
@rate_limit(action="reauthenticate")
def unlink(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not (settings.PASSWORDS and user.has_usable_password()):  # it would lock them out
        return redirect("account")
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        identities.unlink(user)
        messages.success(request, "Unlinked. From now on, sign in with your password.")
        return redirect("account")
    return render(request, "socialaccount/unlink.html", {"form": form})


def _sign_in(request: HttpRequest, user: User) -> None:
    _require_usable(user)
    login(request, user)
    forget_arrival(request)
    drop_proof(request)  # the provider may have asked them nothing


def _require_usable(user: User) -> None:
    if not Backend().user_can_authenticate(user):
        raise Failure("This account is turned off.")


def _next_url(request: HttpRequest) -> str:
    return get_next_redirect_url(request) or reverse("home")
