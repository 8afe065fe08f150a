from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from courses.access import CourseRequest, for_staff
from courses.confirmation import Unconfirmed, confirmation_page, shown_first
from exams.grades.marking import CannotMark
from review.marking.abandoned import close_abandoned, last_save


@for_staff
def close(request: CourseRequest, attempt_id: UUID) -> HttpResponse:
    course = request.enrolment.course
    exam = get_object_or_404(course.exams, attempts=attempt_id)
    attempt = exam.attempts.get(pk=attempt_id)
    if request.method != "POST":
        context = {"attempt": attempt, "last_save": last_save(attempt)}
        return render(request, "review/marking/close.html", context)
    try:
        with shown_first(request, exam):  # the class's marks may be waiting for this attempt
            close_abandoned(attempt, request.POST.get("last_save", ""))
    except Unconfirmed as unconfirmed:
        what = f"the attempt of {attempt.enrolment}"
        return confirmation_page(request, unconfirmed, "Close", what, cancel_url=request.path)
    except CannotMark as refusal:
        messages.warning(request, str(refusal))
    else:
        messages.success(request, "The attempt is closed, and what was saved is being graded.")
    return redirect("review:attempt", course.pk, attempt.pk)
