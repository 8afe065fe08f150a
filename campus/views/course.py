"""What a course's staff see of its links, its roster there, and the scores that go back."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from campus.models import Column, CourseLink, Delivery
from campus.platforms.client import PlatformError
from campus.roster import roster_file
from campus.scores import deliveries
from campus.scores.report import counts_by_column, rows_of
from campus.scores.turns import end_pause
from courses.access import CourseRequest, for_instructors, for_staff
from courses.archive import even_if_archived


@for_staff
def links(request: CourseRequest) -> HttpResponse:
    found = request.enrolment.course.campus_links.select_related("platform").order_by("pk")
    return render(request, "campus/links.html", {"links": [(each, counts_by_column(each)) for each in found]})


@for_staff
def column(request: CourseRequest, column_id: int) -> HttpResponse:
    found = _column(request, column_id)
    page = Paginator(rows_of(found), 100).get_page(request.GET.get("page"))
    has_trouble = found.deliveries.exclude(problem="").exclude(state=Delivery.State.OVERRIDDEN).exists()
    return render(request, "campus/column.html", {"column": found, "page": page, "has_trouble": has_trouble})


@even_if_archived
@require_POST
@for_staff
def send_again(request: CourseRequest, column_id: int) -> HttpResponse:
    """All of a column, those with a problem, or the one whose button was pressed."""
    found = _column(request, column_id)
    chosen, one = found.deliveries.all(), request.POST.get("replace") or request.POST.get("one")
    if one:
        chosen = chosen.filter(member__subject=one)
    elif "all" not in request.POST:
        chosen = chosen.exclude(problem="").exclude(state=Delivery.State.OVERRIDDEN)
    count = deliveries.send_again(chosen, overwrite="replace" in request.POST)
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


def _column(request: CourseRequest, column_id: int) -> Column:
    columns = Column.objects.select_related("link__platform", "exam__course")
    return get_object_or_404(columns, pk=column_id, link__course=request.enrolment.course)
