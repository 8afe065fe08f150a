"""A student's page of an assignment. Its tries are drills, and have a drill's page."""

from allauth.decorators import rate_limit
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_members
from courses.repeats import repeatable
from exams.access import get_exam_or_404
from exams.definition.selection import NotReady
from exams.models import AssignedQuestion, Exam
from exams.sitting.attempts import NotAllowed
from practice.assignments.sheet import sheets_of
from practice.assignments.worksheets import obstacle_to_working, start_try, start_worksheet, worksheet_of


@for_members
def assignment(request: CourseRequest, slug: str) -> HttpResponse:
    exam = _get_assignment_or_404(request, slug)
    [sheet] = sheets_of(request.enrolment, [exam])
    context = {"exam": exam, "sheet": sheet, "obstacle": obstacle_to_working(request.enrolment, exam)}
    return render(request, "practice/assignment.html", context)


@repeatable
@require_POST
@for_members
def start(request: CourseRequest, slug: str) -> HttpResponse:
    exam = _get_assignment_or_404(request, slug)
    try:
        start_worksheet(request.enrolment, exam)
    except NotAllowed:
        pass  # the page says why
    except NotReady:
        messages.warning(request, "Its questions are not ready. Try again soon, or tell your instructor.")
    return redirect("practice:assignment", exam.course_id, slug)


@repeatable
@require_POST
@for_members
@rate_limit(action="drill")
def new_try(request: CourseRequest, slug: str, position: int) -> HttpResponse:
    exam = _get_assignment_or_404(request, slug)
    worksheet = worksheet_of(request.enrolment, exam)
    assigned = get_object_or_404(AssignedQuestion, worksheet=worksheet, position=position)
    try:
        return redirect(start_try(request.enrolment, assigned))
    except NotAllowed as refusal:
        messages.warning(request, str(refusal))
        return redirect("practice:assignment", exam.course_id, slug)


def _get_assignment_or_404(request: CourseRequest, slug: str) -> Exam:
    exam = get_exam_or_404(request, slug)
    if not exam.spec.is_assignment:
        raise Http404
    return exam
