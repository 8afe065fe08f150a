"""What a course's staff see of its links, its roster there, and the scores that go back."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from campus.models import Column, CourseLink, Delivery
from campus.platforms.client import PlatformError
from campus.roster import roster_file
from campus.scores import deliveries
from campus.scores.report import counts_by_column, rows_of, strangers_to
from campus.scores.turns import end_pause
from courses.access import CourseRequest, for_instructors, for_staff
from courses.archive import even_if_archived
from exams.models import Exam


@for_staff
def links(request: CourseRequest) -> HttpResponse:
    found = request.enrolment.course.campus_links.select_related("platform").order_by("pk")
    summaries = [(each, counts_by_column(each), strangers_to(each)) for each in found]
    return render(request, "campus/links.html", {"links": summaries})


@for_staff
def column(request: CourseRequest, column_id: int) -> HttpResponse:
    found, exam = _column(request, column_id)
    page = Paginator(rows_of(found, exam), 100).get_page(request.GET.get("page"))
    context = {"column": found, "page": page, "has_trouble": _troubled(found).exists()}
    return render(request, "campus/column.html", context)


@even_if_archived
@require_POST
@for_staff
def send_again(request: CourseRequest, column_id: int) -> HttpResponse:
    found, _ = _column(request, column_id)
    if subject := request.POST.get("approve"):  # one that was held back
        held = found.deliveries.filter(member__subject=subject, state=Delivery.State.HELD)
        count = deliveries.send_again(held, approve=True)
    elif subject := request.POST.get("one"):
        count = deliveries.send_again(found.deliveries.filter(member__subject=subject))
    elif "all" in request.POST:
        count = deliveries.send_again(found.deliveries.all())
    else:
        count = deliveries.send_again(_troubled(found))
    end_pause(found.link.platform)
    messages.success(request, f"{count:,} score{pluralize(count)} will be sent again in a moment.")
    return redirect("campus:column", request.enrolment.course_id, found.pk)


@require_POST
@for_instructors
def fetch_roster(request: CourseRequest, link_id: int) -> HttpResponse:
    link = get_object_or_404(request.enrolment.course.campus_links.exclude(roster_url=""), pk=link_id)
    try:
        data = roster_file(link)
    except PlatformError as error:
        messages.error(request, f"The roster could not be fetched from {link.platform}. {error}")
        return redirect("courses:roster", link.course_id)
    upload = request.enrolment.uploads.create(name=f"{link.title} in {link.platform}"[:255], data=data)
    return redirect("courses:roster_preview", link.course_id, upload.pk)


@even_if_archived
@for_instructors
def unlink(request: CourseRequest, link_id: int) -> HttpResponse:
    link: CourseLink | None = request.enrolment.course.campus_links.filter(pk=link_id).first()
    if link and request.method != "POST":
        unsent = Delivery.objects.filter(column__link=link, due_at__isnull=False).count()
        return render(request, "campus/unlink.html", {"link": link, "unsent": unsent})
    if link:
        link.delete()
        messages.success(request, f"“{link}” in {link.platform} no longer opens this course.")
    return redirect("campus:links", request.enrolment.course_id)


def _column(request: CourseRequest, column_id: int) -> tuple[Column, Exam]:
    exam = get_object_or_404(request.enrolment.course.exams, campus_columns=column_id)
    return exam.campus_columns.select_related("link__platform").get(pk=column_id), exam


def _troubled(column: Column) -> QuerySet[Delivery]:
    return column.deliveries.exclude(problem="").exclude(state=Delivery.State.HELD)
