from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_instructors, signed_in_user
from courses.enrolment import Refused, place_taken_with
from courses.forms import InvitationForm
from courses.invitations import accept, open_invitations


@for_instructors
def invite(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        made = course.invitations.create(**form.cleaned_data)
        messages.success(request, f"Now copy the link for {made}, and send it to them yourself.")
        return redirect("courses:invite", course.pk)
    context = {"form": form, "invitations": open_invitations().filter(course=course).order_by("-pk")}
    return render(request, "courses/invite.html", context)


@for_instructors
@require_POST
def withdraw(request: CourseRequest, invitation_id: int) -> HttpResponse:
    course = request.enrolment.course
    deleted, _ = course.invitations.filter(pk=invitation_id).delete()
    if deleted:
        messages.success(request, "That link no longer works.")
    else:
        messages.warning(request, "That link was already used or withdrawn. Check who is on the staff.")
    return redirect("courses:invite", course.pk)


@never_cache
@login_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST accepts, since mail scanners and chat previews open links."""
    if place := place_taken_with(token, signed_in_user(request)):
        return redirect(place)
    found = open_invitations().filter(token=token).first()
    if found and request.method == "POST":
        try:
            accept(found, signed_in_user(request))
        except Refused as reason:
            messages.warning(request, str(reason))
            return redirect("courses:list")
        return redirect(found.course)
    return render(request, "courses/invitation.html", {"invitation": found}, status=200 if found else 404)
