from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from courses.access import signed_in_user
from courses.enrolment import enrol
from courses.forms import JoinForm


@login_required
def home(request: HttpRequest) -> HttpResponse:
    enrolments = signed_in_user(request).enrolments.filter(is_active=True)
    return redirect(enrolments[0] if len(enrolments) == 1 else "courses:list")


@login_required
def course_list(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = JoinForm(
        request.POST if request.method == "POST" else None, initial={"code": request.GET.get("code")}
    )
    if form.is_valid():
        enrolment = enrol(user, form.cleaned_data["code"])
        if enrolment.is_active:
            return redirect(enrolment)
        form.add_error("code", "You were removed from this course. Ask its instructor to restore your place.")
    enrolments = user.enrolments.filter(is_active=True).select_related("course").order_by("course__title")
    return render(request, "courses/list.html", {"enrolments": enrolments, "form": form})
