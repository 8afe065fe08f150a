from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from courses.access import CourseRequest, for_staff
from exams.models import Attempt
from review.results.history import lay_out_with_history


@for_staff
def detail(request: CourseRequest, attempt_id: UUID) -> HttpResponse:
    attempts = Attempt.objects.filter(enrolment__course=request.enrolment.course)
    attempt = get_object_or_404(attempts.select_related("enrolment", "exam"), pk=attempt_id)
    siblings = (
        attempts.filter(enrolment=attempt.enrolment, exam=attempt.exam) if attempt.exam else attempts.none()
    )
    context = {
        "attempt": attempt,
        "paper": lay_out_with_history(attempt),
        "siblings": siblings.order_by("started_at"),
    }
    return render(request, "review/results/attempt.html", context)
