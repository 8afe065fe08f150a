from collections.abc import Callable

from allauth.decorators import rate_limit
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_members
from exams.access import for_owner, not_for_drills
from exams.grades.release_policy import feedback_for
from exams.models import Attempt
from practice.drills.new_drill import NothingToPractise, missed_questions, start_drill
from practice.midterms import LENGTHS, make_midterm
from practice.models import Drill
from practice.progress.overview import Overview
from questions.ids import is_valid_id


@for_members
def topics(request: CourseRequest) -> HttpResponse:
    return render(request, "practice/topics.html", {"overview": Overview(request.enrolment)})


@require_POST
@for_members
@rate_limit(action="drill")
def drill(request: CourseRequest) -> HttpResponse:
    wanted = list(filter(is_valid_id, request.POST.getlist("question")))
    topic = request.POST.get("topic", "").replace("\0", "")[:200]
    return _begin(request, lambda: start_drill(request.enrolment, wanted, topic))


@require_POST
@for_owner
@not_for_drills
@rate_limit(action="drill")
def missed(request: CourseRequest, attempt: Attempt) -> HttpResponse:
    if not feedback_for(attempt).solutions:
        raise Http404
    return _begin(request, lambda: start_drill(request.enrolment, missed_questions(attempt)))


@require_POST
@for_members
@rate_limit(action="drill")
def midterm(request: CourseRequest) -> HttpResponse:
    minutes = next((each for each in LENGTHS if str(each) == request.POST.get("minutes")), None)
    if minutes is None:
        messages.error(request, "Choose how long the midterm should be.")
        return redirect("practice:home", request.enrolment.course_id)
    return _begin(request, lambda: make_midterm(request.enrolment, minutes))


def _begin(request: CourseRequest, start: Callable[[], Drill | Attempt]) -> HttpResponse:
    try:
        return redirect(start())
    except NothingToPractise:
        messages.warning(
            request,
            "That is not open for practice just now. A question is held back while it is in one of "
            "your exams, or if your instructor keeps it for exams.",
        )
        return redirect("practice:topics", request.enrolment.course_id)
