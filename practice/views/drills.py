"""The drill page, and the JSON that its script exchanges with the server."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.decorators import rate_limit
from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, View
from exams.access import for_owner
from exams.grades.marking import CannotMark
from exams.grades.self_marks import mark_own_answer
from exams.models import Attempt
from exams.sitting.revisions import StalePage, read_revisions, require_latest
from practice.assignments.first_checks import OutOfOrder
from practice.assignments.worksheets import obstacle_to_trying
from practice.availability import withheld_questions
from practice.drills.checks import request_check
from practice.drills.paper import DrillPaper, DrillPart
from practice.drills.solutions import reveal_steps
from practice.models import Drill
from questions.families.written import WrittenPart
from questions.image_links import with_signed_images


def _for_driller(if_paused: View) -> Callable[[View], View]:
    """Gives the view its paper. A drill pauses if its question has gone into an exam since it began."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: CourseRequest, attempt: Attempt, **kwargs: Any) -> HttpResponseBase:
            drill = get_object_or_404(Drill, attempt=attempt)
            drill.attempt = attempt
            paper = DrillPaper(drill)
            if attempt.assigned:
                if obstacle := obstacle_to_trying(request.enrolment, attempt.assigned):
                    return if_paused(request, obstacle)
            elif paper.question.slug in withheld_questions(request.enrolment):
                return if_paused(request, "")
            return view(request, paper, **kwargs)

        return for_owner(checked)

    return decorate


page_for_driller = _for_driller(lambda request, why: render(request, "practice/paused.html", {"why": why}))
json_for_driller = _for_driller(lambda request, why: JsonResponse({"paused": True}))


@page_for_driller
def drill_page(request: CourseRequest, paper: DrillPaper) -> HttpResponse:
    for entry in paper.parts:
        if entry.check and entry.was_regraded:
            entry.check = request_check(paper.drill, entry.check.answer)
    return render(request, "practice/drill.html", {"paper": paper, "attempt": paper.drill.attempt})


@json_for_driller
@rate_limit(action="drill")
def check(request: CourseRequest, paper: DrillPaper, name: str) -> HttpResponse:
    """A POST asks for the part's saved answer to be marked. A GET sees how that is going."""
    entry = _part_or_404(paper, name)
    if request.method == "POST":
        try:
            if (shown := read_revisions(request.POST.get("revisions"))) is not None:
                require_latest(paper.parts, shown)  # the others too, for follow-through
        except ValueError as reason:
            return JsonResponse({"refused": str(reason)}, status=400)
        except StalePage:
            return JsonResponse({"stale": True}, status=409)
        if not (entry.answer and entry.echo.status == "read"):
            return JsonResponse({"html": render_to_string("practice/_unchecked.html", {"entry": entry})})
        try:
            entry.check = request_check(paper.drill, entry.answer)
        except OutOfOrder as refusal:
            return JsonResponse({"html": render_to_string("practice/_unchecked.html", {"why": refusal})})
    html = render_to_string("practice/_outcome.html", {"entry": entry, "paper": paper}, request)
    is_pending = bool(entry.check and entry.check.is_pending)
    return JsonResponse({"html": with_signed_images(request, html), "pending": is_pending})


@require_POST
@json_for_driller
def solution(request: CourseRequest, paper: DrillPaper) -> HttpResponse:
    counts = {str(count): count for count in range(1, paper.step_count + 1)}
    reveal_steps(paper.drill, counts.get(request.POST.get("steps", ""), 0))
    html = render_to_string("practice/_solution.html", {"paper": paper})
    return JsonResponse({"html": with_signed_images(request, html)})


@require_POST
@page_for_driller
def self_mark(request: CourseRequest, paper: DrillPaper, name: str) -> HttpResponse:
    entry = _part_or_404(paper, name)
    if not isinstance(entry.part, WrittenPart):
        raise Http404
    try:
        mark_own_answer(paper.item, entry.part, request.POST.getlist("met"), request.user)
    except CannotMark as refusal:
        messages.warning(request, str(refusal))
        return redirect(paper.drill)
    return redirect(f"{paper.drill.get_absolute_url()}#{entry.id}")


def _part_or_404(paper: DrillPaper, name: str) -> DrillPart:
    for entry in paper.parts:
        if entry.part.name == name:
            return entry
    raise Http404
