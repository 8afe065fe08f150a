"""Who may open an exam, and an attempt: only its owner here. Staff read attempts through `review`."""

from functools import wraps
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.cache import caches
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from courses.access import CourseRequest, View, serve_as, signed_in_user
from exams.answer_forms import REMEMBERED_SECONDS, form_of
from exams.models import Attempt, Exam, Item
from exams.spec import MAX_QUESTIONS
from grading import Form
from questions.content import Part

# In plain SQL, since building this query took longer than running it.
_OWN_ITEM = """
    SELECT item.id, item.attempt_id
    FROM exams_item item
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
    """As `for_owner`, but gives the view an item, and the name and form of its part, in one lean query."""

    @wraps(view)
    def checked(request: HttpRequest, attempt_id: UUID, position: int, name: str) -> HttpResponseBase:
        item = _own_item_or_404(request, attempt_id, position)
        return view(request, item, name, _form_or_404(attempt_id, position, name))

    return never_cache(login_required(checked))


def for_recent_owner(view: View) -> View:
    """Gives the view a user's id and a part's form, mostly with no query: a session that owned the attempt
    a few minutes ago is taken at its word. So it is only for a view that changes and reveals nothing."""

    @wraps(view)
    def checked(request: HttpRequest, attempt_id: UUID, position: int, name: str) -> HttpResponseBase:
        session = sha256(str(request.session.session_key).encode()).hexdigest()
        cache, key = caches["process"], f"owner:{attempt_id}:{session}"
        if (user_id := cache.get(key)) is None:
            user_id = request.user.pk
            _own_item_or_404(request, attempt_id, position)
            cache.set(key, user_id, REMEMBERED_SECONDS)
        return view(request, user_id, _form_or_404(attempt_id, position, name))

    return never_cache(checked)


def get_part_or_404(attempt: Attempt, position: int, name: str) -> tuple[Item, Part]:
    item = get_object_or_404(
        attempt.items.select_related("variant").defer("variant__evidence"), position=position
    )
    try:
        return item, item.variant.content.part(name)
    except KeyError:
        raise Http404 from None


def _own_item_or_404(request: HttpRequest, attempt_id: UUID, position: int) -> Item:
    if position <= MAX_QUESTIONS:  # SQLite raises on a number that it cannot hold
        for item in Item.objects.raw(_OWN_ITEM, [attempt_id.hex, position, request.user.pk]):
            return item
    raise Http404


def _form_or_404(attempt_id: UUID, position: int, name: str) -> Form | None:
    try:
        return form_of(attempt_id, position, name)
    except KeyError:
        raise Http404 from None
