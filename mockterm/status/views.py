from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from courses.access import signed_in_user
from courses.models import Role
from exams.models import Attempt
from mockterm.status.backlog import backlog
from mockterm.status.heartbeats import service_states
from mockterm.status.readiness import why_not_ready

FAILURES_SHOWN = 50


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", content_type="text/plain")


@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    if reason := why_not_ready():
        return HttpResponse(reason, content_type="text/plain", status=503)
    return HttpResponse("ok", content_type="text/plain")


@never_cache
@login_required
def status(request: HttpRequest) -> HttpResponse:
    """Counts are of the whole site, but students are named only to their own course's staff."""
    user = signed_in_user(request)
    taught = user.enrolments.filter(is_active=True).exclude(role=Role.STUDENT).values("course")
    if not (user.is_operator or taught.exists()):
        raise PermissionDenied
    failed = Attempt.objects.filter(state=Attempt.State.FAILED, enrolment__course__in=taught)
    context = {
        "services": service_states(),
        "backlog": backlog(),
        "failed": failed.select_related("enrolment").order_by("closed_at")[:FAILURES_SHOWN],
    }
    return render(request, "mockterm/status.html", context)
