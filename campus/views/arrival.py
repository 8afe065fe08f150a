"""In a window of its own, a launch finds the account, then the course, and then the exam."""

from django.contrib import messages
from django.contrib.auth import login, user_logged_in
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from campus.launches import activities
from campus.launches.course_links import link_of, note_details
from campus.launches.identities import account_of, may_have_an_account, new_account
from campus.launches.members import admit, refuse_former_staff
from campus.launches.message import Message
from campus.models import CourseLink, Launch
from campus.views.accounts import begin_linking
from campus.views.tickets import in_a_window
from courses.access import signed_in_user
from courses.accounts import Backend
from courses.enrolment import Refused
from courses.models import Enrolment, Role, User
from exams.models import Exam

NOT_LINKED = "This course is not linked to Mockterm yet. One of its teachers must open Mockterm first."


@require_GET
@in_a_window
def arrive(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    issuer, link = launch.platform.issuer, link_of(launch.platform, message)
    user = account_of(issuer, message.subject)
    if link:
        refuse_former_staff(link, message)
    elif user is None and message.role != Role.INSTRUCTOR:
        raise Refused(NOT_LINKED)
    if user is None and (_has_another_account(request, issuer) or may_have_an_account(issuer, message, link)):
        return render(request, "campus/first_visit.html", {"launch": launch, "message": message})
    user = user or new_account(issuer, message)
    _sign_in(request, launch, user)  # even if the course then refuses them, so that they can reach their data
    if link is None and message.role != Role.INSTRUCTOR:
        raise Refused(NOT_LINKED)
    if link is None:
        return redirect("campus:link_course", launch.nonce)
    place = admit(link, launch, message, user)
    note_details(link, message)
    if message.deep_linking:
        return render(request, "campus/ready.html", {"link": link})
    return _open_activity(request, launch, message, link, place)


@require_POST
@in_a_window
def first_visit(request: HttpRequest, launch: Launch, message: Message) -> HttpResponse:
    onward = reverse("campus:arrive", args=[launch.nonce])
    if "has_account" in request.POST and not launch.is_spent:
        return begin_linking(request, launch.platform, message.subject, message.full_name, onward)
    new_account(launch.platform.issuer, message)
    return redirect(onward)


def _has_another_account(request: HttpRequest, issuer: str) -> bool:
    if not request.user.is_authenticated:
        return False
    return not signed_in_user(request).campus_identities.filter(issuer=issuer).exists()


def _sign_in(request: HttpRequest, launch: Launch, user: User) -> None:
    if not Backend().user_can_authenticate(user):
        raise Refused("Your account here has been closed.")
    is_new = Launch.objects.filter(pk=launch.pk, is_spent=False).update(is_spent=True)
    if request.user != user:
        login(request, user)
    elif is_new:  # `login` would also change the CSRF token, under the forms of their other tabs
        user_logged_in.send(User, request=request, user=user)


def _open_activity(
    request: HttpRequest, launch: Launch, message: Message, link: CourseLink, place: Enrolment
) -> HttpResponse:
    exam = None
    try:
        exam = activities.exam_of(link, message)
    except activities.AnotherCourse:
        if place.is_instructor:
            context = {"launch": launch, "link": link, "message": message}
            return render(request, "campus/another_course.html", context)
        raise Refused("This activity was made for another course. Ask your instructor to open it.") from None
    except Exam.DoesNotExist:
        raise Refused("This activity’s exam is not in the course. A teacher must select another.") from None
    finally:
        activities.note_column(link, launch, message, exam)
    if exam and not exam.published and not place.is_staff:
        messages.warning(request, f"Your instructor has not published “{message.activity}” yet.")
        return redirect(place)
    return redirect(exam or place)
