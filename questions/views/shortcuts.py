from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from courses.access import CourseRequest
from questions.bank_search import find_question
from questions.models import Question, Version


def get_question_or_404(request: CourseRequest, slug: str) -> Question:
    question = find_question(request.enrolment.course, slug)
    if question is None:
        raise Http404
    return question


def get_latest_or_404(request: CourseRequest, slug: str) -> Version:
    latest = get_question_or_404(request, slug).latest
    if latest is None:
        raise Http404
    return latest


def redirect_to(name: str, request: CourseRequest, *slug: str) -> HttpResponse:
    return redirect(f"questions:{name}", request.enrolment.course_id, *slug)
