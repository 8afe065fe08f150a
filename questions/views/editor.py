"""The editor's page, its saves, and publishing from it."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_instructors
from questions.bank_search import find_question
from questions.diffs import diff
from questions.drafts import DraftConflict, save_draft
from questions.format.problem import Problem
from questions.forms import EditForm, first_error
from questions.models import Draft
from questions.versions import Superseded, latest_version, publish_edit
from questions.views.shortcuts import redirect_to


@for_instructors
def edit(request: CourseRequest, slug: str) -> HttpResponse:
    if request.method == "POST":
        return _publish(request, slug)
    course = request.enrolment.course
    if draft := course.question_drafts.filter(slug=slug, author=request.user).first():
        return _editor(request, slug, draft.source, draft.base, replaces=draft.revision)
    question, own = find_question(course, slug), latest_version(course, slug)
    if question is None or question.latest is None:
        raise Http404
    return _editor(request, slug, question.latest.source, own.number if own else 0)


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
    draft = course.question_drafts.filter(slug=slug, author=request.user).first()
    if draft and draft.revision != request.POST.get("replaces"):
        messages.warning(request, "Another tab has changed this draft, so it was not discarded. Here it is.")
        return redirect_to("edit", request, slug)
    if draft:
        draft.delete()
    messages.success(request, "The draft is discarded.")
    return (
        redirect_to("detail", request, slug) if find_question(course, slug) else redirect_to("list", request)
    )


def _save(request: CourseRequest, slug: str, form: EditForm) -> Draft:
    source, base, replaces = (form.cleaned_data[name] for name in ("source", "base", "replaces"))
    return save_draft(request.enrolment.course, slug, request.user, source, base=base, replaces=replaces)


def _publish(request: CourseRequest, slug: str) -> HttpResponse:
    """Whatever goes wrong, the text comes back in the editor."""
    course, form = request.enrolment.course, EditForm(request.POST)
    valid = form.is_valid()
    base, replaces = form.cleaned_data.get("base", 0), form.cleaned_data.get("replaces", "")
    if not valid:
        text = request.POST.get("source", "")
        return _editor(request, slug, text, base, replaces=replaces, refusal=first_error(form))
    source = form.cleaned_data["source"]
    with suppress(DraftConflict):
        replaces = _save(request, slug, form).revision
    try:
        publish_edit(course, slug, source, base=form.cleaned_data["over"] or base, author=request.user)
    except (Problem, Superseded) as refusal:
        return _editor(request, slug, source, base, replaces=replaces, refusal=str(refusal))
    course.question_drafts.filter(slug=slug, author=request.user, source=source).delete()
    return redirect_to("detail", request, slug)


def _editor(request: CourseRequest, slug: str, source: str, base: int, **context: Any) -> HttpResponse:
    course = request.enrolment.course
    own = latest_version(course, slug)
    colleagues = course.question_drafts.filter(slug=slug).exclude(author=request.user)
    context |= {"slug": slug, "source": source, "base": base, "question": find_question(course, slug)}
    context["colleagues"] = colleagues.select_related("author").defer("source")
    if own and own.number != base:
        context |= {"newer": own, "diff": diff(own.source, source)}
    return render(request, "questions/edit.html", context)
