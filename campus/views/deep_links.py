"""Choosing what to place on the platform, which always happens in its frame."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from campus.deep_links import Item, exam_item, home_item, response_token
from campus.launches.course_links import link_of
from campus.launches.handshake import BadLaunch
from campus.launches.message import Message, message_of
from campus.models import Launch
from campus.views.frames import framed_by, launch_step, sites_of
from campus.views.tickets import launch_by_form
from courses.models import Course, Role
from exams.definition.terms import terms_of

HOME = "/"  # which no exam's id can be


@csrf_exempt
@require_POST
@launch_step
def choose(request: HttpRequest, nonce: str) -> HttpResponse:
    launch = launch_by_form(request, nonce)
    message = message_of(launch)
    course = _course_of(launch, message)
    items: list[Item] = []
    if "cancel" not in request.POST:
        items = _items(course, request.POST.getlist("chosen"), message) if course else []
        if not items:
            return choice_page(request, launch, request.POST["ticket"], is_repeated=True)
    context = {"launch": launch, "message": message, "token": response_token(launch.platform, message, items)}
    return framed_by(render(request, "campus/return.html", context), sites_of(launch.platform, message))


def choice_page(
    request: HttpRequest, launch: Launch, ticket: str, *, is_repeated: bool = False
) -> HttpResponse:
    """Someone who has no place here yet is first sent to a window, where they can sign in."""
    message = message_of(launch)
    course = _course_of(launch, message)
    context = {"launch": launch, "message": message, "ticket": ticket, "is_repeated": is_repeated}
    if course is None:
        context["link"] = link_of(launch.platform, message)
        response = render(request, "campus/window_first.html", context)
    else:
        exams = [(exam, terms_of(exam)) for exam in course.exams.order_by("-published", "pk")]
        with timezone.override(course.zone):
            context |= {
                "course": course,
                "exams": exams,
                "home": HOME,
                "chose_nothing": "add" in request.POST,
                "has_drafts": any(not exam.published for exam, _ in exams),
            }
            response = render(request, "campus/choose.html", context)
    return framed_by(response, sites_of(launch.platform, message))


def _items(course: Course, chosen: list[str], message: Message) -> list[Item]:
    exams = course.exams.filter(slug__in=chosen).order_by("pk")
    home = [home_item()] if HOME in chosen else []
    return home + [exam_item(message.product.product_family_code, exam) for exam in exams]


def _course_of(launch: Launch, message: Message) -> Course | None:
    """The linked course, if they are on its staff both there and here."""
    if message.deep_linking is None or message.role == Role.STUDENT:
        raise BadLaunch("Only a course’s teachers can add to it.", launch.platform, message)
    link = link_of(launch.platform, message)
    if link is None:
        return None
    here = link.members.filter(subject=message.subject, enrolment__is_active=True)
    return link.course if here.exclude(enrolment__role=Role.STUDENT).exists() else None
