"""Starts a draft of a new question, from a starter or from another question."""

from django.http import HttpResponse
from django.shortcuts import render

from courses.access import CourseRequest, for_instructors
from questions.drafts import start_question
from questions.forms import CopyForm, NewQuestionForm
from questions.images import offer_images
from questions.starters import STARTERS, retitled, starter
from questions.views.shortcuts import get_latest_or_404, redirect_to


@for_instructors
def new(request: CourseRequest) -> HttpResponse:
    form = NewQuestionForm(request.enrolment.course, request.POST or None)
    if form.is_valid():
        return _start_draft(request, form, starter(form.cleaned_data["starter"]))
    return render(request, "questions/new.html", {"form": form, "starters": STARTERS})


@for_instructors
def copy(request: CourseRequest, slug: str) -> HttpResponse:
    original = get_latest_or_404(request, slug)
    course = request.enrolment.course
    initial = {
        "title": original.question.title,
        "slug": f"{slug}-copy",
        "exams_only": course.reservations.filter(slug=slug).exists(),
    }
    form = CopyForm(course, request.POST or None, initial=initial)
    if form.is_valid():
        offer_images(course, form.cleaned_data["slug"], original.images)
        return _start_draft(request, form, original.source)
    return render(request, "questions/copy.html", {"form": form, "question": original.question})


def _start_draft(request: CourseRequest, form: CopyForm, source: str) -> HttpResponse:
    slug, title, exams_only = (form.cleaned_data[name] for name in ("slug", "title", "exams_only"))
    course = request.enrolment.course
    start_question(course, slug, request.user, retitled(source, title), exams_only=exams_only)
    return redirect_to("edit", request, slug)
