"""Who may open a course's pages. To an outsider, a course looks as if it did not exist."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import BigIntegerField
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import never_cache

from courses import archive
from courses.models import Enrolment, Role, User

View = Callable[..., HttpResponseBase]
Found = TypeVar("Found")


class CourseRequest(HttpRequest):
    user: User
    enrolment: Enrolment


def signed_in_user(request: HttpRequest) -> User:
    return cast(User, request.user)


def serve_as(
    enrolment: Enrolment, view: View, request: HttpRequest, *args: Any, **kwargs: Any
) -> HttpResponseBase:
    """Runs a view with `request.enrolment` set, and times in the course's zone, unless that is archived."""
    cast(CourseRequest, request).enrolment = enrolment
    if archive.is_refused(request, enrolment.course):
        return archive.refusal(request)
    with timezone.override(enrolment.course.zone):
        return view(request, *args, **kwargs)


def first_or_404(rows: Sequence[Found]) -> Found:
    if not rows:
        raise Http404
    return rows[0]


def _fits_a_database(value: object) -> bool:
    """Looking up a huge id is an error in SQLite, as is text with a NUL in PostgreSQL."""
    return value <= BigIntegerField.MAX_BIGINT if isinstance(value, int) else "\0" not in str(value)


def _course_view(*roles: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, course_id: int, **kwargs: Any) -> HttpResponseBase:
            if not all(map(_fits_a_database, [course_id, *kwargs.values()])):
                raise Http404
            places = Enrolment.objects.select_related("course")
            enrolment = get_object_or_404(places, user=request.user.pk, course=course_id, is_active=True)
            if enrolment.role not in roles:
                raise PermissionDenied
            return serve_as(enrolment, view, request, **kwargs)

        return never_cache(login_required(checked))

    return decorate


# Each takes `course_id` from the URL, and gives its view a CourseRequest instead.
for_members = _course_view(Role.STUDENT, Role.TA, Role.INSTRUCTOR)
for_staff = _course_view(Role.TA, Role.INSTRUCTOR)
for_instructors = _course_view(Role.INSTRUCTOR)
