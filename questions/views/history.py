from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_instructors, for_staff
from questions.bank_search import built_in_question, own_question
from questions.diffs import diff
from questions.format.problem import Problem
from questions.forms import RevertForm
from questions.models import Version
from questions.versions import Superseded, Withdrawn, publish_edit
from questions.views.shortcuts import get_question_or_404, redirect_to

PER_PAGE = 10


@for_staff
def history(request: CourseRequest, slug: str) -> HttpResponse:
    question = own_question(request.enrolment.course, slug) or get_question_or_404(request, slug)
    versions = question.versions.select_related("author").order_by("-number")
    page = Paginator(versions, PER_PAGE).get_page(request.GET.get("page"))
    entries = [(version, diff(_text_before(version), version.source)) for version in page]
    context = {"question": question, "page": page, "entries": entries}
    if question.course_id and question.latest and (built_in := built_in_question(slug)) and built_in.latest:
        context |= {"built_in": built_in, "way_back": diff(question.latest.source, built_in.latest.source)}
    return render(request, "questions/history.html", context)


@require_POST
@for_instructors
def revert(request: CourseRequest, slug: str, number: int) -> HttpResponse:
    """Publishes the old text anew. With the latest number, this checks a failed version again."""
    course, form = request.enrolment.course, RevertForm(request.POST)
    old = get_object_or_404(Version, question__course=course, question__slug=slug, number=number)
    seen = form.cleaned_data if form.is_valid() else {"base": 0}
    note = f"Same as version {number}"
    try:
        publish_edit(course, slug, old.source, images=old.images, author=request.user, note=note, **seen)
    except (Superseded, Withdrawn, Problem) as refusal:
        messages.error(request, f"Nothing was changed: {refusal}")
        return redirect_to("history", request, slug)
    return redirect_to("detail", request, slug)


def _text_before(version: Version) -> str:
    """A course's first version is set against the built-in question that it replaced, if it did."""
    question = version.question
    earlier = question.versions.filter(number__lt=version.number)
    if version.number == 1 and question.course_id:
        built_in = Version.objects.filter(question__course=None, question__slug=question.slug)
        earlier = built_in.filter(created_at__lte=version.created_at)
    return earlier.order_by("number").values_list("source", flat=True).last() or ""
