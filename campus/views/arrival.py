"""In a window of its own, a launch finds the account, then the course, and then the exam."""

from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib.auth import login, user_logged_in
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campus.forms import ExistingCourseForm
from campus.launches import course_links
from campus.launches.handshake import USED, BadLaunch
from campus.launches.identities import account_of, may_have_an_account, new_account
from campus.launches.members import admit, leads_the_course
from campus.launches.message import Message, message_of
from campus.models import CourseLink, Launch
from campus.platforms.client import PlatformError
from campus.views.accounts import begin_linking
from campus.views.frames import launch_step
from campus.views.tickets import launch_by_cookie
from courses.access import View, signed_in_user
from courses.accounts import Backend
from courses.enrolment import Refused
from courses.models import Enrolment, Role, User
from exams.definition.catalogue import create_course
from exams.forms.course import NewCourseForm
from exams.models import Exam

NOT_LINKED = "This course is not linked to Mockterm yet. One of its teachers must open Mockterm first."


def _with_launch(view: View) -> View:
    """Takes `nonce` from the URL, and gives the view the launch and its message instead."""

    @wraps(view)
    def checked(request: HttpRequest, nonce: str, **kwargs: Any) -> HttpResponseBase:
        launch = launch_by_cookie(request, nonce)
        message = message_of(launch)
        if launch.is_spent and request.user != account_of(launch.platform.issuer, message.subject):
            raise BadLaunch(USED, launch.platform)  # from the history of a shared computer, say
        try:
            return view(request, launch, message, **kwargs)
        except Refused as reason:
            raise BadLaunch(str(reason), launch.platform) from None

    return launch_step(checked)


@_with_launch
def arrive(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    issuer, link = launch.platform.issuer, course_links.link_of(launch.platform, message)
    if link is None and message.role != Role.INSTRUCTOR:
        raise Refused(NOT_LINKED)
    user = account_of(issuer, message.subject)
    if user is None and (_has_another_account(request, issuer) or may_have_an_account(issuer, message, link)):
        return render(request, "campus/first_visit.html", {"launch": launch, "message": message})
    user = user or new_account(issuer, message)
    if not Backend().user_can_authenticate(user):
        raise Refused("Your account here has been closed.")
    if link is None:
        _require_a_leader(launch, message)
        _sign_in(request, launch, user)
        return _choose_course(request, launch, message)
    place = admit(link, message, user)
    _sign_in(request, launch, user)
    course_links.note_details(link, message)
    if message.deep_linking:
        return render(request, "campus/ready.html", {"link": link})
    return _open_activity(request, link, message, place)


@require_POST
@_with_launch
def first_visit(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    issuer, onward = launch.platform.issuer, reverse("campus:arrive", args=[launch.nonce])
    if "has_account" in request.POST and not launch.is_spent:
        return begin_linking(request, launch.platform, message.subject, message.person.name, onward)
    new_account(issuer, message)
    return redirect(onward)


def _has_another_account(request: HttpRequest, issuer: str) -> bool:
    if not request.user.is_authenticated:
        return False
    return not signed_in_user(request).campus_identities.filter(issuer=issuer).exists()


def _sign_in(request: HttpRequest, launch: Launch, user: User) -> None:
    is_new = Launch.objects.filter(pk=launch.pk, is_spent=False).update(is_spent=True)
    if request.user != user:
        login(request, user)
    elif is_new:  # `login` would also change the CSRF token, under the forms of their other tabs
        user_logged_in.send(User, request=request, user=user)


def _choose_course(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    platform, user = launch.platform, signed_in_user(request)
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
        course_links.link_course(platform, message, place)
        User.objects.filter(pk=user.pk).update(may_create_courses=True)  # to copy it for next term
    return redirect(request.path)


def _require_a_leader(launch: Launch, message: Message) -> None:
    try:
        if leads_the_course(launch.platform, message):
            return
        reason = "Only a teacher who can edit this course can link it to Mockterm."
    except PlatformError as error:
        reason = f"{launch.platform} could not say whether you can edit this course. {error}"
    raise Refused(f"{reason} If you can, add a Mockterm activity there and select its content.")


def _open_activity(
    request: HttpRequest, link: CourseLink, message: Message, place: Enrolment
) -> HttpResponse:
    if "adopt" in request.POST and place.is_instructor:
        course_links.adopt(link, message)
        return redirect(request.path)
    try:
        exam = course_links.exam_of(link, message)
    except course_links.AnotherCourse:
        course_links.note_column(link, message, None)
        if place.is_instructor:
            return render(request, "campus/another_course.html", {"link": link, "message": message})
        raise Refused("This activity was made for another course. Ask your instructor to open it.") from None
    except Exam.DoesNotExist:
        course_links.note_column(link, message, None)
        raise Refused(
            "What this activity opened is not in the course. A teacher must choose again."
        ) from None
    course_links.note_column(link, message, exam)
    if exam and not exam.published and not place.is_staff:
        raise Refused("Your instructor has not published this yet.")
    return redirect(exam or place)
