"""The bank page, and each question's own."""

from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from courses.access import CourseRequest, for_instructors, for_staff
from courses.confirmation import Unconfirmed, confirmation_page, shown_first
from questions.availability import allow_in_practice, keep_for_exams, questions_on_offer, set_withdrawn
from questions.bank_search import search
from questions.checking.report import DEFAULT_VARIANTS
from questions.downloads import version_to_download
from questions.forms import SearchForm
from questions.models import Question, Version
from questions.versions import Superseded, latest_version
from questions.views.shortcuts import get_latest_or_404, get_question_or_404, redirect_to

PER_PAGE = 100
USUAL_WAIT = timedelta(seconds=20)


@for_staff
def question_list(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    form = SearchForm(course, request.GET)
    found = search(course, **form.cleaned_data) if form.is_valid() else Question.objects.none()
    context = {
        "form": form,
        "page": Paginator(found, PER_PAGE).get_page(request.GET.get("page")),
        "drafts": course.question_drafts.filter(author=request.user).defer("source").order_by("-saved_at"),
        "failed": search(course, selection="failed").count(),
        "unchecked": search(course, selection="unchecked").count(),
        "has_offers": questions_on_offer(course).exists(),
        "has_own": course.question_set.filter(is_withdrawn=False).exists(),
    }
    return render(request, "questions/list.html", context)


@for_staff
def question_detail(request: CourseRequest, slug: str) -> HttpResponse:
    course, latest = request.enrolment.course, get_latest_or_404(request, slug)
    context = {
        "question": get_question_or_404(request, slug),
        "download": version_to_download(latest),
        "editor": reverse("questions:edit", args=[course.pk, slug]) if request.enrolment.may_edit else None,
        "is_withdrawn": course.question_set.filter(slug=slug, is_withdrawn=True).exists(),
        "has_draft": course.question_drafts.filter(slug=slug, author=request.user).exists(),
    }
    return render(request, "questions/detail.html", context | _progress(latest))


@for_staff
def progress(request: CourseRequest, slug: str) -> HttpResponse:
    latest = get_latest_or_404(request, slug)
    if not latest.is_unchecked:
        return HttpResponseClientRefresh()
    return render(request, "questions/_progress.html", _progress(latest))


@require_POST
@for_instructors
def reserve(request: CourseRequest, slug: str) -> HttpResponse:
    question = get_question_or_404(request, slug)
    if request.POST.get("exams_only"):
        keep_for_exams(request.enrolment.course, [slug])
        messages.success(request, f"“{question}” is kept for exams, and out of students' practice.")
    else:
        allow_in_practice(request.enrolment.course, slug)
        messages.success(request, f"Students may now practise “{question}”.")
    return redirect_to("detail", request, slug)


@require_POST
@for_instructors
def withdraw(request: CourseRequest, slug: str) -> HttpResponse:
    question = get_question_or_404(request, slug)
    course, base = request.enrolment.course, request.POST.get("base")
    is_withdrawal = bool(request.POST.get("withdrawn"))
    page = reverse("questions:detail", args=[course.pk, slug])
    try:
        with shown_first(request, course):  # a published exam may need it
            latest = latest_version(course, slug)
            if base and latest and base != str(latest.number):
                raise Superseded
            set_withdrawn(course, slug, is_withdrawal)
    except Unconfirmed as unconfirmed:
        verb = "Withdraw" if is_withdrawal else "Restore"
        return confirmation_page(request, unconfirmed, verb, f"“{question}”", cancel_url=page)
    except Superseded as refusal:
        messages.error(request, f"Nothing was changed: {refusal}")
    return redirect(page)


def _progress(latest: Version) -> dict[str, object]:
    is_waiting = not latest.pool_size and timezone.now() - latest.created_at > USUAL_WAIT
    return {"latest": latest, "wanted": DEFAULT_VARIANTS, "is_waiting": is_waiting}
