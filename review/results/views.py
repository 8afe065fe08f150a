from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from courses.access import CourseRequest, for_staff
from exams.models import Attempt
from exams.paper import lay_out


@for_staff
def result_list(request: CourseRequest) -> HttpResponse:
    attempts = Attempt.objects.filter(exam__course=request.enrolment.course, purpose=Attempt.Purpose.EXAM)
    pages = Paginator(attempts.select_related("enrolment").order_by("-started_at"), per_page=50)
    return render(request, "review/results/list.html", {"page": pages.get_page(request.GET.get("page"))})


@for_staff
def attempt_detail(request: CourseRequest, attempt_id: UUID) -> HttpResponse:
    attempt = get_object_or_404(Attempt, pk=attempt_id, enrolment__course=request.enrolment.course)
    return render(request, "review/results/attempt.html", {"attempt": attempt, "paper": lay_out(attempt)})
