from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from courses.access import signed_in_user
from courses.claims import claim
from courses.enrolment import Refused, join, place_taken_with
from courses.forms import JoinForm, plain_code
from courses.limits import take_join
from courses.models import Course, Enrolment


@login_required
def home(request: HttpRequest) -> HttpResponse:
    enrolments = signed_in_user(request).enrolments.filter(is_active=True, course__is_archived=False)
    return redirect(enrolments[0] if len(enrolments) == 1 else "courses:list")


@login_required
def course_list(request: HttpRequest) -> HttpResponse:
    is_post = request.method == "POST"
    typed = request.POST.get("code", "") if is_post else request.GET.get("code", "")
    if place := place_taken_with(plain_code(typed), signed_in_user(request)):
        return redirect(place)
    if is_post and not take_join(request):
        return render(request, "429.html", status=429)
    form = JoinForm(request.POST if is_post else None, initial={"code": typed})
    if form.is_valid():
        try:
            return redirect(_enter(request, form.cleaned_data["code"]))
        except Refused as reason:
            form.add_error("code", str(reason))
    enrolments = signed_in_user(request).enrolments.filter(is_active=True).select_related("course")
    context = {
        "enrolments": enrolments.filter(course__is_archived=False).order_by("course__title"),
        "archived": enrolments.filter(course__is_archived=True).order_by("course__title"),
        "form": form,
    }
    return render(request, "courses/list.html", context)


def _enter(request: HttpRequest, target: Course | Enrolment) -> Enrolment:
    if isinstance(target, Course):
        return join(signed_in_user(request), target)
    place = claim(target, signed_in_user(request))
    messages.success(request, f"You are on the roster as {place}. If that is not you, tell your instructor.")
    return place
