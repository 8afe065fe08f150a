"""Who may open an exam, and an attempt: only its owner here. Staff read attempts through `review`."""

from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from courses.access import CourseRequest, View, serve_as, signed_in_user
from exams.models import Attempt, Exam, Item
from questions.content import Part


def visible_exams(request: CourseRequest) -> list[Exam]:
    return list(_visible(request).order_by("pk"))


def get_exam_or_404(request: CourseRequest, slug: str) -> Exam:
    return get_object_or_404(_visible(request), slug=slug)


def _visible(request: CourseRequest) -> QuerySet[Exam]:
    """To a student, a draft looks as if it did not exist."""
    exams = request.enrolment.course.exams
    return exams.all() if request.enrolment.is_staff else exams.filter(published=True)


def for_owner(view: View) -> View:
    """Takes `attempt_id` from the URL, and gives the view the attempt instead."""

    @wraps(view)
    def checked(request: HttpRequest, attempt_id: UUID, **kwargs: Any) -> HttpResponseBase:
        own = Attempt.objects.filter(enrolment__user=signed_in_user(request).pk, enrolment__is_active=True)
        attempt = get_object_or_404(own.select_related("enrolment__course", "exam"), pk=attempt_id)
        if attempt.exam:
            attempt.exam.course = attempt.enrolment.course
        return serve_as(attempt.enrolment, view, request, attempt, **kwargs)

    return never_cache(login_required(checked))


def for_owner_of_part(view: View) -> View:
    """As `for_owner`, but gives the view the item and the part that the URL names, found in one query."""

    @wraps(view)
    def checked(request: HttpRequest, attempt_id: UUID, position: int, name: str) -> HttpResponseBase:
        own = Item.objects.filter(
            attempt=attempt_id,
            attempt__enrolment__user=signed_in_user(request).pk,
            attempt__enrolment__is_active=True,
        )
        return view(request, *_part_among(own.select_related("attempt"), position, name))

    return never_cache(login_required(checked))


def not_for_drills(view: View) -> View:
    """Goes below `for_owner`. A drill saves and previews as an exam does, but has pages of its own."""

    @wraps(view)
    def checked(request: HttpRequest, attempt: Attempt, **kwargs: Any) -> HttpResponseBase:
        if attempt.purpose == Attempt.Purpose.DRILL:
            raise Http404
        return view(request, attempt, **kwargs)

    return checked


def get_part_or_404(attempt: Attempt, position: int, name: str) -> tuple[Item, Part]:
    return _part_among(attempt.items.all(), position, name)


def _part_among(items: QuerySet[Item], position: int, name: str) -> tuple[Item, Part]:
    item = get_object_or_404(items.select_related("variant").defer("variant__evidence"), position=position)
    try:
        return item, item.variant.content.part(name)
    except KeyError:
        raise Http404 from None
