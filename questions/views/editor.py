"""The editor's page, its saves, and publishing from it."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_instructors
from questions.availability import keep_for_exams
from questions.bank_search import find_question
from questions.diffs import diff
from questions.drafts import DraftConflict, discard_draft, open_draft, save_draft
from questions.format.problem import Problem
from questions.forms import EditForm, first_error
from questions.models import Draft
from questions.versions import Superseded, Withdrawn, latest_version, publish_edit
from questions.views.shortcuts import redirect_to


@for_instructors
def edit(request: CourseRequest, slug: str) -> HttpResponse:
    if request.method == "POST":
        return _publish(request, slug)
    draft = open_draft(request.enrolment.course, slug, request.user)
    if draft is None:
        raise Http404
    return _editor(request, slug, draft.source, draft.base, replaces=draft.revision if draft.pk else "")


@require_POST
@for_instructors
def save(request: CourseRequest, slug: str) -> HttpResponse:
    form = EditForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"refused": first_error(form)}, status=400)
    try:
        return JsonResponse({"revision": _save(request, slug, form).revision})
    except DraftConflict as conflict:
        other = conflict.draft
        theirs = {"source": other.source, "base": other.base, "revision": other.revision}
        return JsonResponse({"conflict": theirs}, status=409)


@require_POST
@for_instructors
def discard(request: CourseRequest, slug: str) -> HttpResponse:
    course = request.enrolment.course
    try:
        discard_draft(course, slug, request.user, replaces=request.POST.get("replaces", ""))
    except DraftConflict:
        messages.warning(request, "Another tab has changed this draft, so it was not discarded. Here it is.")
        return redirect_to("edit", request, slug)
    messages.success(request, "The draft is discarded.")
    return (
        redirect_to("detail", request, slug) if find_question(course, slug) else redirect_to("list", request)
    )


def _save(request: CourseRequest, slug: str, form: EditForm) -> Draft:
    source, base, replaces = (form.cleaned_data[name] for name in ("source", "base", "replaces"))
    return save_draft(request.enrolment.course, slug, request.user, source, base=base, replaces=replaces)


def _publish(request: CourseRequest, slug: str) -> HttpResponse:
    """Whatever goes wrong, the text comes back in the editor."""
    form = EditForm(request.POST)
    valid = form.is_valid()
    base, replaces = form.cleaned_data.get("base", 0), form.cleaned_data.get("replaces", "")
    if not valid:
        text = request.POST.get("source", "")
        return _editor(request, slug, text, base, replaces=replaces, refusal=first_error(form), unsaved=True)
    source = form.cleaned_data["source"]
    try:
        replaces = _save(request, slug, form).revision
        _publish_saved(request, slug, form)
    except DraftConflict:
        refusal = "Another tab has changed this draft. Choose a text, and publish again."
        return _editor(request, slug, source, base, replaces=replaces, refusal=refusal, unsaved=True)
    except (Problem, Superseded, Withdrawn) as error:
        return _editor(request, slug, source, base, replaces=replaces, refusal=str(error))
    return redirect_to("detail", request, slug)


@transaction.atomic
def _publish_saved(request: CourseRequest, slug: str, form: EditForm) -> None:
    course, sent = request.enrolment.course, form.cleaned_data
    base = sent["restore"] or sent["over"] or sent["base"]
    version = publish_edit(
        course, slug, sent["source"], base=base, author=request.user, restore=bool(sent["restore"])
    )
    # Another tab may have discarded the draft, and with it the reservation that this one still shows.
    if sent["exams_only"] and version.number == 1:
        keep_for_exams(course, [slug])
    course.question_drafts.filter(slug=slug, author=request.user, source=sent["source"]).delete()


def _editor(request: CourseRequest, slug: str, source: str, base: int, **context: Any) -> HttpResponse:
    course = request.enrolment.course
    own = latest_version(course, slug)
    colleagues = course.question_drafts.filter(slug=slug).exclude(author=request.user)
    context |= {
        "slug": slug,
        "source": source,
        "base": base,
        "question": find_question(course, slug),
        "exams_only": "exams_only" in request.POST or course.reservations.filter(slug=slug).exists(),
        "colleagues": colleagues.select_related("author").defer("source"),
    }
    if own and (own.number != base or own.question.is_withdrawn):
        context |= {"replaced": own, "diff": diff(own.source, source)}
    return render(request, "questions/edit.html", context)
