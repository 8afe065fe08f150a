"""Who may open an exam, and an attempt: only its owner here. Staff read attempts through `review`."""

import json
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
from exams.spec import MAX_QUESTIONS
from questions.content import Part
from questions.models import Variant

# In plain SQL, since building this query took a third of a preview's time.
_OWN_ITEM = """
    SELECT item.id, item.attempt_id, item.variant_id, variant.data AS variant_json
    FROM exams_item item
    JOIN questions_variant variant ON variant.id = item.variant_id
    WHERE item.attempt_id = %s AND item.position = %s AND (
        SELECT place.user_id
        FROM exams_attempt attempt JOIN courses_enrolment place ON place.id = attempt.enrolment_id
        WHERE attempt.id = item.attempt_id AND place.is_active
    ) = %s
"""


def visible_exams(request: CourseRequest) -> QuerySet[Exam]:
    """To a student, a draft looks as if it did not exist."""
    exams = request.enrolment.course.exams.order_by("pk")
    return exams if request.enrolment.is_staff else exams.filter(published=True)


def get_exam_or_404(request: CourseRequest, slug: str) -> Exam:
    return get_object_or_404(visible_exams(request), slug=slug)


def for_owner(view: View) -> View:
    """Takes `attempt_id` from the URL, and gives the view the attempt instead."""

    @wraps(view)
    def checked(request: HttpRequest, attempt_id: UUID, **kwargs: Any) -> HttpResponseBase:
        own = Attempt.objects.filter(enrolment__user=signed_in_user(request), enrolment__is_active=True)
        attempt = get_object_or_404(own.select_related("enrolment__course"), pk=attempt_id)
        return serve_as(attempt.enrolment, view, request, attempt, **kwargs)

    return never_cache(login_required(checked))


def not_for_drills(view: View) -> View:
    """Goes below `for_owner`. A drill saves and previews as an exam does, but has pages of its own."""

    @wraps(view)
    def checked(request: HttpRequest, attempt: Attempt, **kwargs: Any) -> HttpResponseBase:
        if attempt.purpose == Attempt.Purpose.DRILL:
            raise Http404
        return view(request, attempt, **kwargs)

    return checked


def for_owner_of_part(view: View) -> View:
    """As `for_owner`, but gives the view an item and its part, in one lean query: all typing comes here."""

    @wraps(view)
    def checked(request: HttpRequest, attempt_id: UUID, position: int, name: str) -> HttpResponseBase:
        item = _own_item_or_404(request, attempt_id, position)
        return view(request, item, _part_or_404(item, name))

    return never_cache(login_required(checked))


def get_part_or_404(attempt: Attempt, position: int, name: str) -> tuple[Item, Part]:
    item = get_object_or_404(
        attempt.items.select_related("variant").defer("variant__evidence"), position=position
    )
    return item, _part_or_404(item, name)


def _own_item_or_404(request: HttpRequest, attempt_id: UUID, position: int) -> Item:
    if position <= MAX_QUESTIONS:  # SQLite raises on a number that it cannot hold
        for item in Item.objects.raw(_OWN_ITEM, [attempt_id.hex, position, request.user.pk]):
            data = json.loads(vars(item).pop("variant_json"))
            item.variant = Variant.from_db(item._state.db, ["id", "data"], [item.variant_id, data])
            return item
    raise Http404


def _part_or_404(item: Item, name: str) -> Part:
    try:
        return item.variant.content.part(name)
    except KeyError:
        raise Http404 from None
