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
from exams.sitting.attempts import TooManyStarts
from practice.drills.new_drill import NothingToPractise, missed_questions, start_drill
from practice.midterms import LENGTHS, MidtermInProgress, TooShort, make_midterm
from practice.models import Drill
from practice.progress.overview import Overview
from practice.syllabus.openings import upcoming_topics
from questions.ids import is_valid_id


@for_members
def topics(request: CourseRequest) -> HttpResponse:
    context = {"overview": Overview(request.enrolment), "upcoming": upcoming_topics(request.enrolment.course)}
    return render(request, "practice/topics.html", context)


@require_POST
@for_members
@rate_limit(action="drill")
def drill(request: CourseRequest) -> HttpResponse:
    wanted = list(filter(is_valid_id, request.POST.getlist("question")))
    topic = request.POST.get("topic", "")[:200]
    is_set = "set" in request.POST
    if is_set and not wanted:
        messages.success(request, "That set is done. Whatever you missed will come back as a review.")
        return redirect("practice:home", request.enrolment.course_id)
    return _begin(request, lambda: start_drill(request.enrolment, wanted, topic, is_set=is_set))


@require_POST
@for_owner
@not_for_drills
@rate_limit(action="drill")
def missed(request: CourseRequest, attempt: Attempt) -> HttpResponse:
    if not feedback_for(attempt).solutions:
        raise Http404
    wanted = missed_questions(attempt)
    if not wanted:  # as after a regrade, on a page from before it
        messages.success(request, "You missed nothing on this paper.")
        return redirect("exams:result", attempt.pk)
    return _begin(request, lambda: start_drill(request.enrolment, wanted, is_set=True))


@require_POST
@for_members
@rate_limit(action="drill")
def midterm(request: CourseRequest) -> HttpResponse:
    minutes = next((each for each in LENGTHS if str(each) == request.POST.get("minutes")), None)
    if minutes is None:
        messages.error(request, "Choose how long the midterm should be.")
        return redirect("practice:home", request.enrolment.course_id)
    try:
        return _begin(request, lambda: make_midterm(request.enrolment, minutes))
    except MidtermInProgress:
        messages.warning(
            request, f"No {minutes}-minute midterm was made, because you have one open. Finish that first."
        )
    except TooShort:
        messages.warning(request, f"No question fits in {minutes} minutes. Choose a longer midterm.")
    return redirect("practice:home", request.enrolment.course_id)


def _begin(request: CourseRequest, start: Callable[[], Drill | Attempt]) -> HttpResponse:
    try:
        return redirect(start())
    except TooManyStarts as refusal:
        messages.warning(request, str(refusal))
        return redirect("practice:home", request.enrolment.course_id)
    except NothingToPractise:
        messages.warning(
            request,
            "That is not open for practice just now. A question is held back while it is in one of "
            "your exams, until its topic opens, or if your instructor keeps it for exams.",
        )
        return redirect("practice:topics", request.enrolment.course_id)
