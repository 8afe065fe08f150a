"""What an instructor's launch asks, once: which course here it opens."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campus.forms import ExistingCourseForm
from campus.launches import activities, course_links
from campus.launches.message import Message
from campus.launches.roles import confirmed_role
from campus.models import Launch
from campus.platforms.client import PlatformError
from campus.views.tickets import in_a_window
from courses.access import signed_in_user
from courses.enrolment import Refused
from courses.models import Role, User
from exams.definition.catalogue import create_course
from exams.forms.course import NewCourseForm


@in_a_window
def link_course(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    onward = redirect("campus:arrive", launch.nonce)
    if not launch.is_spent or course_links.link_of(launch.platform, message):
        return onward
    _require_an_instructor(launch, message)
    user = signed_in_user(request)
    existing = ExistingCourseForm(user, request.POST if "existing" in request.POST else None)
    new = NewCourseForm(request.POST if "new" in request.POST else None, initial={"title": message.context})
    if not existing.is_valid() and not new.is_valid():
        context = {"launch": launch, "message": message, "existing": existing, "new": new}
        return render(request, "campus/link_course.html", context)
    with suppress(IntegrityError), transaction.atomic():  # if a colleague was quicker, they join that course
        if existing.is_valid():
            place = existing.cleaned_data["place"]
        else:
            place = create_course(instructor=user, **new.cleaned_data).enrolments.get()
        course_links.link_course(launch.platform, message, place)
        User.objects.filter(pk=user.pk).update(may_create_courses=True)  # to copy it for next term
    return onward


def _require_an_instructor(launch: Launch, message: Message) -> None:
    try:
        if confirmed_role(launch.platform, message) == Role.INSTRUCTOR:
            return
        reason = "Only a teacher who can edit this course can link it to Mockterm."
    except PlatformError as error:
        reason = f"{launch.platform} could not say whether you can edit this course. {error}"
    raise Refused(f"{reason} If you can, add a Mockterm activity there and select its content.")


@require_POST
@in_a_window
def adopt(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    link = course_links.link_of(launch.platform, message)
    if launch.is_spent and link:
        instructors = link.course.enrolments.filter(role=Role.INSTRUCTOR, is_active=True)
        if instructors.filter(user=signed_in_user(request)).exists():
            activities.adopt(link, message)
    return redirect("campus:arrive", launch.nonce)
