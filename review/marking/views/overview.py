from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_staff
from review.marking import late
from review.marking.failures import failed_attempts, grade_again
from review.marking.queries import unanswered
from review.marking.queue import waiting_piles
from review.marking.views.places import to_marking
from review.regrades.models import Regrade

SHOWN = 20


@for_staff
def overview(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    failed = failed_attempts(course).filter(enrolment__is_active=True)
    context = {
        "failed": _oldest(failed.select_related("enrolment").order_by("closed_at")),
        "piles": list(waiting_piles(course)),
        "queries": _oldest(unanswered(course).select_related("item__attempt__enrolment")),
        "late": _oldest(late.undecided(course).select_related("item__attempt__enrolment").order_by("pk")),
        "regrades": list(
            course.regrades.exclude(state__in=Regrade.FINISHED).select_related("version__question")
        ),
    }
    return render(request, "review/marking/overview.html", context)


def _oldest(waiting: QuerySet[Any]) -> dict[str, object]:
    count = waiting.count()
    return {"count": count, "shown": waiting[:SHOWN], "more": max(count - SHOWN, 0)}


@require_POST
@for_staff
def retry(request: CourseRequest, attempt_id: UUID | None = None) -> HttpResponse:
    """One attempt, or all that the Marking tab lists."""
    failed = failed_attempts(request.enrolment.course)
    if attempt_id:
        count = grade_again(failed.filter(pk=attempt_id))
    else:
        count = grade_again(failed.filter(enrolment__is_active=True))
    messages.success(request, f"{count} attempt{pluralize(count)} sent to be graded again.")
    return to_marking(request)
