from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_instructors
from courses.confirmation import Unconfirmed, shown_first
from courses.forms import CourseSettingsForm


@for_instructors
def course_settings(request: CourseRequest) -> HttpResponse:
    course = copy(request.enrolment.course)  # a refused title must not show in the page's header
    form = CourseSettingsForm(request.POST if request.method == "POST" else None, instance=course)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        try:
            with shown_first(request, course):  # a new time zone moves every exam's window
                course.save(update_fields=form.changed_data)
            messages.success(request, "The settings are saved.")
            return redirect("courses:settings", course.pk)
        except Unconfirmed as unconfirmed:
            context["unconfirmed"] = unconfirmed
    return render(request, "courses/settings.html", context)
