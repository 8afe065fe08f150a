from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_instructors
from courses.confirmation import Unconfirmed, confirmation_page, shown_first
from exams.access import get_exam_or_404
from exams.definition.edits import HasAttempts, copy_exam, delete_exam, publish_exam, unpublish_exam
from questions.format.problem import Problem


@require_POST
@for_instructors
def publish(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_exam_or_404(request, slug)
    try:
        with shown_first(request, exam):
            publish_exam(exam)
        messages.success(request, f"Published. Students can see this {exam.spec.kind}.")
    except Unconfirmed as unconfirmed:
        return confirmation_page(
            request, unconfirmed, "Publish", f"“{exam}”", cancel_url=exam.get_absolute_url()
        )
    except Problem as problem:
        messages.error(request, f"Not published. {problem.message}")
    return redirect(exam)


@require_POST
@for_instructors
def unpublish(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_exam_or_404(request, slug)
    try:
        with shown_first(request, exam):
            unpublish_exam(exam)
    except Unconfirmed as unconfirmed:
        return confirmation_page(
            request, unconfirmed, "Unpublish", f"“{exam}”", cancel_url=exam.get_absolute_url()
        )
    if exam.spec.is_assignment:
        messages.success(request, "This assignment is a draft again. Work on it is paused, and kept.")
    else:
        messages.success(request, "This exam is a draft again. Open attempts run on, and results are kept.")
    return redirect(exam)


@require_POST
@for_instructors
def copy(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_exam_or_404(request, slug)
    try:
        draft = copy_exam(exam)
    except Problem as problem:  # such as a time that the course's new zone does not have
        messages.error(request, f"Not copied. {problem.message}")
        return redirect(exam)
    messages.success(request, "This is your copy. It is a draft until you publish it.")
    return redirect("exams:edit", draft.course_id, draft.slug)


@require_POST
@for_instructors
def delete(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_exam_or_404(request, slug)
    try:
        delete_exam(exam)
    except HasAttempts:
        done = "started this assignment" if exam.spec.is_assignment else "sat this exam"
        messages.error(request, f"Students have {done}, so it cannot be deleted. Unpublish it instead.")
        return redirect(exam)
    messages.success(request, f"Deleted “{exam}”.")
    return redirect("exams:list", exam.course_id)
