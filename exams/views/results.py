from datetime import timedelta
from math import ceil

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from courses.access import CourseRequest
from exams.access import for_owner, get_part_or_404, not_for_drills
from exams.grades.marking import CannotMark
from exams.grades.release_policy import feedback_for, grace_left, policy_of
from exams.grades.self_marks import mark_own_answer
from exams.grades.standing import terms_of_retry
from exams.models import Attempt
from exams.sitting.attempts import close_if_expired
from exams.sitting.backlog import pause_for_backlog
from exams.sitting.paper import lay_out
from questions.families.written import WrittenPart
from questions.models import Version

USUAL_WAIT = timedelta(seconds=4)
PAUSES = {"grading": 300, "waiting": 2000, "failed": 5000}  # milliseconds until the page asks again


@for_owner
@not_for_drills
def result(request: CourseRequest, attempt: Attempt) -> HttpResponse:
    attempt = close_if_expired(attempt)
    if attempt.is_open:
        return redirect(attempt)
    if not attempt.is_graded:
        return render(request, "exams/grading.html", _progress(attempt))
    feedback = feedback_for(attempt)
    if attempt.exam and not feedback.solutions:
        if wait := grace_left(attempt.exam):
            # The marks are seconds away, so the page waits for them instead of saying to come back.
            waiting = {"attempt": attempt, "stage": "grading", "pause": ceil(1000 * wait.total_seconds())}
            return render(request, "exams/grading.html", waiting)
        feedback = feedback_for(attempt)  # the grace may have ended between the two questions
    paper = lay_out(attempt)
    topics = Version.objects.select_related("question").only("question__topic")  # for their refreshers
    prefetch_related_objects([question.item.variant for question in paper], Prefetch("version", topics))
    context = {"attempt": attempt, "paper": paper, "feedback": feedback, "is_owner": True}
    context["missed"] = sum(question.is_missed for question in paper)
    if exam := attempt.exam:
        context |= {"policy": policy_of(exam.spec), "retry": terms_of_retry(request.enrolment, exam)}
    return render(request, "exams/result.html" if feedback.solutions else "exams/withheld.html", context)


@for_owner
@not_for_drills
def progress(request: CourseRequest, attempt: Attempt) -> HttpResponse:
    if attempt.is_graded:
        return HttpResponseClientRefresh()
    context = _progress(attempt)
    if request.GET.get("shown") == f"{context['stage']}-{context['pause']}":
        return HttpResponse(status=204)
    return render(request, "exams/_progress.html", context)


def _progress(attempt: Attempt) -> dict[str, object]:
    if attempt.state == Attempt.State.FAILED:
        stage = "failed"
    elif attempt.closed_at and timezone.now() - attempt.closed_at > USUAL_WAIT:
        stage = "waiting"
    else:
        stage = "grading"
    return {"attempt": attempt, "stage": stage, "pause": max(PAUSES[stage], pause_for_backlog(attempt))}


@require_POST
@for_owner
def self_mark(request: CourseRequest, attempt: Attempt, position: int, name: str) -> HttpResponse:
    item, part = get_part_or_404(attempt, position, name)
    if not (isinstance(part, WrittenPart) and feedback_for(attempt).solutions):
        raise PermissionDenied
    try:
        mark_own_answer(item, part, request.POST.getlist("met"), request.user)
    except CannotMark as refusal:  # staff or a regrade came first
        messages.warning(request, str(refusal))
        return redirect("exams:result", attempt.pk)
    return redirect(reverse("exams:result", args=[attempt.pk], fragment=f"q{position}-{name}"))
