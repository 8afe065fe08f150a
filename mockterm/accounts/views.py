from contextlib import suppress

from allauth.account.adapter import get_adapter
from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from courses.access import signed_in_user
from courses.models import User
from mockterm.accounts.deletion import CannotDelete, courses_left_empty, delete_account, obstacle_to_deleting
from mockterm.accounts.forms import NameForm, PasswordForm, SureForm
from mockterm.accounts.personal_data import personal_data
from mockterm.accounts.proof import has_fresh_proof
from mockterm.accounts.sso.identities import identity_of


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=signed_in_user(request).pk)  # a copy, so a refused name is not in the header
    form = NameForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        form.save()
        messages.success(request, "Your name was changed.")
        return redirect("account")
    return render(request, "account/overview.html", {"form": form, "identity": identity_of(user)})


@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        personal_data(signed_in_user(request)),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="mockterm-data.json"'},
    )


@never_cache
@login_required
@rate_limit(action="reauthenticate")
def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = _proof_form(request)
    if form and form.is_valid():
        with suppress(CannotDelete):  # the page says why
            delete_account(user)
            get_adapter().logout(request)
            messages.success(request, "Your account and all your work were deleted.")
            return redirect("account_login")
    context = {
        "form": form,
        "obstacle": obstacle_to_deleting(user),
        "closing": courses_left_empty(user),
        "identity": identity_of(user),
    }
    return render(request, "account/delete.html", context)


def _proof_form(request: HttpRequest) -> PasswordForm | SureForm | None:
    """None for someone who has no password, and must first sign in again."""
    user, data = signed_in_user(request), request.POST if request.method == "POST" else None
    if has_fresh_proof(request):
        return SureForm(data)
    if user.has_usable_password():
        return PasswordForm(user, data)
    return None
