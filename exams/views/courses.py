from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from courses.access import signed_in_user
from exams.definition.catalogue import create_course
from exams.forms.course import NewCourseForm


@login_required
def new_course(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if not user.may_create_courses:
        raise PermissionDenied
    form = NewCourseForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect("exams:list", create_course(instructor=user, **form.cleaned_data).pk)
    return render(request, "exams/new_course.html", {"form": form})
