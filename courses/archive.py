"""An archived course can be read, and refuses every form but those marked `even_if_archived`."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from courses.models import Course

ARCHIVED = "This course is archived, so nothing in it can be changed."

AnyView = TypeVar("AnyView", bound=Callable[..., object])


def even_if_archived(view: AnyView) -> AnyView:
    """For a form that only reads the course, finishes an open attempt, or puts the course away."""
    view.works_if_archived = True  # type: ignore[attr-defined]
    return view


def is_refused(request: HttpRequest, course: Course) -> bool:
    if not course.is_archived or request.method in ("GET", "HEAD"):
        return False
    return not (request.resolver_match and hasattr(request.resolver_match.func, "works_if_archived"))


def refusal(request: HttpRequest) -> HttpResponse:
    """Not a 403, which a page's script takes to mean that its reader was signed out."""
    if request.get_preferred_type(["application/json", "text/html"]) == "text/html":
        return render(request, "courses/archived.html", status=409)
    return JsonResponse({"refused": ARCHIVED}, status=409)
