from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from courses.access import CourseRequest, for_staff
from exams.grades.marking import CannotMark
from exams.models import Attempt
from review.marking.abandoned import close_abandoned, last_save


@for_staff
def close(request: CourseRequest, attempt_id: UUID) -> HttpResponse:
    course = request.enrolment.course
    attempt = get_object_or_404(Attempt, pk=attempt_id, exam__course=course)
    if request.method != "POST":
        context = {"attempt": attempt, "last_save": last_save(attempt)}
        return render(request, "review/marking/close.html", context)
    try:
        close_abandoned(attempt, request.POST.get("last_save", ""))
    except CannotMark as refusal:
        messages.warning(request, str(refusal))
    else:
        messages.success(request, "The attempt is closed, and what was saved is being graded.")
    return redirect("review:attempt", course.pk, attempt.pk)
