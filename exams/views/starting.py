from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_members
from exams.attempts import close_if_expired, start_attempt
from exams.dealing import NotReady, choose_questions
from exams.models import Attempt
from questions.models import Question


def _own_attempts(request: CourseRequest, **filters: object) -> list[Attempt]:
    return [
        close_if_expired(each)
        for each in request.enrolment.attempts.filter(**filters).order_by("-started_at")
    ]


@for_members
def exam_list(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    attempts = _own_attempts(request, exam__isnull=False)
    exams = [
        (exam, [each for each in attempts if each.exam_id == exam.pk]) for exam in course.exams.order_by("pk")
    ]
    failing = Question.objects.of_course(course).filter(current__problem__gt="")
    return render(request, "exams/list.html", {"exams": exams, "failing": failing})


@for_members
def exam_detail(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_object_or_404(request.enrolment.course.exams, slug=slug)
    context = {"exam": exam, "attempts": _own_attempts(request, exam=exam)}
    try:
        choose_questions(exam.spec, request.enrolment.course)
    except NotReady as reason:
        context["not_ready"] = str(reason)
    return render(request, "exams/detail.html", context)


@require_POST
@for_members
def start(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_object_or_404(request.enrolment.course.exams, slug=slug)
    try:
        return redirect(start_attempt(request.enrolment, exam))
    except NotReady:
        return redirect(exam)
