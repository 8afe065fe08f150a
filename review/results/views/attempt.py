from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from courses.access import CourseRequest, for_staff
from exams.grades.scores import Scores
from exams.models import Attempt
from review.results.history import lay_out_with_history


@for_staff
def detail(request: CourseRequest, attempt_id: UUID) -> HttpResponse:
    attempts = Attempt.objects.filter(enrolment__course=request.enrolment.course)
    attempt = get_object_or_404(attempts.select_related("enrolment", "exam"), pk=attempt_id)
    context: dict[str, object] = {"attempt": attempt, "paper": lay_out_with_history(attempt)}
    if exam := attempt.exam:
        student = attempt.enrolment
        context["siblings"] = attempts.filter(enrolment=student, exam=exam).order_by("started_at")
        context["counted"] = Scores([exam], [student]).of(student, exam).scored
    return render(request, "review/results/attempt.html", context)
