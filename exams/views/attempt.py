"""The exam page, and the JSON that its script exchanges with the server."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from courses.access import CourseRequest
from courses.archive import even_if_archived
from courses.limits import take_preview
from exams.access import for_owner, for_owner_of_part, not_for_drills
from exams.models import WORKING, Answer, Attempt, Item
from exams.sitting.answers import MAX_LENGTH, CannotSave, Conflict, save_answer
from exams.sitting.attempts import close_attempt, close_expired_attempts, close_if_expired, submit_as_shown
from exams.sitting.backlog import pause_for_rush
from exams.sitting.formula_sheets import sheet_of_attempt
from exams.sitting.paper import entries_of, lay_out, saves_of
from exams.sitting.previews import forms_of, holder_of
from exams.sitting.revisions import StalePage, read_revisions
from questions.content import Part
from questions.echo import echo
from questions.working_echo import working_echo


def _clock(attempt: Attempt) -> dict[str, Any]:
    clock = {"open": attempt.is_open, "secondsLeft": attempt.seconds_left, "deadline": attempt.deadline}
    return clock if attempt.is_open else clock | {"pause": pause_for_rush(attempt)}


def _as_saved(answer: Answer, item: Item) -> dict[str, Any]:
    return {"text": answer.text, "revision": answer.revision, "echo": vars(answer.echo_in(item))}


@for_owner
@not_for_drills
def attempt_page(request: CourseRequest, attempt: Attempt) -> HttpResponse:
    attempt = close_if_expired(attempt)
    if not attempt.is_open:
        return redirect("exams:result", attempt.pk)
    paper = lay_out(attempt)
    context = {"attempt": attempt, "paper": paper, "entries": entries_of(paper), "clock": _clock(attempt)}
    context["formula_sheet"] = sheet_of_attempt(attempt)
    return render(request, "exams/attempt.html", context)


@for_owner
def clock(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    return JsonResponse({"clock": _clock(close_if_expired(attempt))})


@for_owner
def saved(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    """The answers and flags as the server has them, for a page to catch up with."""
    paper = lay_out(attempt)
    items = {question.item.pk: question.item for question in paper}
    saves = saves_of(entries_of(paper))
    answers = {path: _as_saved(answer, items[answer.item_id]) for path, answer in saves.items()}
    flagged = [question.item.position for question in paper if question.item.flagged]
    return JsonResponse({"answers": answers, "flagged": flagged})


@require_POST
def preview(
    request: HttpRequest, attempt_id: UUID, position: int, name: str, of_working: bool = False
) -> HttpResponse:
    if not take_preview(request, holder_of(request.POST.get("token", ""), attempt_id)):
        return JsonResponse({"refused": "Too many previews. Wait a minute."}, status=429)
    forms = forms_of(attempt_id)
    if (position, name) not in forms:
        raise Http404
    read = working_echo if of_working else echo
    return JsonResponse(
        {"echo": vars(read(forms[position, name], request.POST.get("text", "")[:MAX_LENGTH]))}
    )


@require_POST
@for_owner_of_part
def save(request: HttpRequest, item: Item, part: Part) -> HttpResponse:
    return _save(request, item, part.name)


@require_POST
@for_owner_of_part
def save_working(request: HttpRequest, item: Item, part: Part) -> HttpResponse:
    if not part.takes_working:
        raise Http404
    return _save(request, item, part.name + WORKING)


def _save(request: HttpRequest, item: Item, name: str) -> HttpResponse:
    try:
        answer = save_answer(item, name, request.POST["text"], int(request.POST["replaces"]))
    except Conflict as conflict:
        return JsonResponse({"conflict": _as_saved(conflict.latest, item)}, status=409)
    except CannotSave as reason:
        return JsonResponse({"refused": str(reason)}, status=400)
    except (KeyError, ValueError):
        return JsonResponse(
            {"refused": "A save needs `text`, and the revision that it `replaces`."}, status=400
        )
    reply = {"revision": answer.revision, "late": answer.late, "echo": vars(answer.echo_in(item))}
    return JsonResponse(reply | {"clock": _clock(item.attempt)})


@even_if_archived
@require_POST
@for_owner
def flag(request: CourseRequest, attempt: Attempt, position: int) -> HttpResponse:
    if attempt.is_open:
        attempt.items.filter(position=position).update(flagged=request.POST.get("flagged") == "true")
    return JsonResponse({"clock": _clock(attempt)})


@even_if_archived
@require_POST
@for_owner
@not_for_drills
def submit(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    try:
        shown = read_revisions(request.POST.get("revisions"))
    except ValueError as reason:
        return JsonResponse({"refused": str(reason)}, status=400)
    if attempt.is_open and not (attempt.has_time and "onlyIfTimeIsUp" in request.POST):
        if attempt.is_expired:
            close_expired_attempts()  # so are its classmates, most likely, and together they cost far less
        try:
            attempt = close_attempt(attempt.pk) if shown is None else submit_as_shown(attempt.pk, shown)
        except StalePage:
            return JsonResponse({"stale": True, "clock": _clock(attempt)}, status=409)
    return JsonResponse({"clock": _clock(attempt)})
