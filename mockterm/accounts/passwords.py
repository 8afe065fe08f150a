"""allauth's pages for passwords, each of which refuses on a site that has turned them off."""

import logging
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import complete_signup
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from courses.access import View
from courses.enrolment import Refused
from mockterm.accounts.admission import code_in
from mockterm.accounts.forms import PasswordSignupForm

logger = logging.getLogger(__name__)


def needs_passwords(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not settings.PASSWORDS:
            return render(request, "account/no_passwords.html", status=403)
        return view(request, **kwargs)

    return wrapper


def sign_in(request: HttpRequest) -> HttpResponseBase:
    """The page stays, since it also offers single sign-on."""
    view: View = allauth.login if request.method in ("GET", "HEAD") else needs_passwords(allauth.login)
    return view(request)


class SignUp(allauth.SignupView):  # type: ignore[misc]
    form_class = PasswordSignupForm

    def get_initial(self) -> dict[str, str]:
        return {**super().get_initial(), "code": code_in(self.get_next_url() or "")}

    def form_valid(self, form: PasswordSignupForm) -> Any:
        if settings.OPEN_SIGN_UP:
            return super().form_valid(form)
        user = form.save(self.request)  # in no transaction, which would hold a lock while it hashes
        try:
            place = form.admit(user)
        except Refused as reason:
            user.delete()
            form.add_error("code", str(reason))
            return self.form_invalid(form)
        destination = place and place.get_absolute_url()
        return complete_signup(self.request, user, settings.ACCOUNT_EMAIL_VERIFICATION, destination)


@login_required
def set_password(request: HttpRequest) -> HttpResponse:
    """allauth sends here whoever has none to change. A session left open must not be able to add one."""
    return redirect("account")


def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_MAIL:
        return render(request, "account/password_reset_without_mail.html")
    try:
        response: HttpResponse = allauth.password_reset(request)
    except OSError:
        logger.exception("Could not send mail")
        return render(request, "account/password_reset_without_mail.html", {"failed": True}, status=503)
    return response
