from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from courses.access import CourseRequest, for_staff
from exams.definition.terms import terms_for
from exams.models import Worksheet
from practice.assignments.sheet import Sheet


@for_staff
def detail(request: CourseRequest, worksheet_id: UUID) -> HttpResponse:
    worksheet = get_object_or_404(Worksheet, pk=worksheet_id, exam__course=request.enrolment.course)
    exam, student = worksheet.exam, worksheet.enrolment
    left = worksheet.questions.filter(is_done=False).count()
    context = {
        "exam": exam,
        "student": student,
        "sheet": Sheet(exam, terms_for(student, exam), worksheet, left),
    }
    return render(request, "review/results/worksheet.html", context)
