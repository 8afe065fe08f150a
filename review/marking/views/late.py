from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from courses.access import CourseRequest, for_staff
from exams.grades.marking import CannotMark
from exams.grades.stamps import part_stamp
from exams.models import Answer, Grade
from review.marking import late
from review.marking.views.places import part_context, to_marking


@for_staff
def late_text(request: CourseRequest, answer_id: int) -> HttpResponse:
    course = request.enrolment.course
    answer = get_object_or_404(Answer, pk=answer_id, late=True, item__attempt__enrolment__course=course)
    if request.method == "POST":
        try:
            if "accept" in request.POST:
                late.accept(answer, course, request.POST.get("shown", ""))
                messages.success(request, "The late text is accepted, and the attempt is being graded again.")
            elif "decline" in request.POST:
                late.decline(answer, course, request.user)
                messages.success(request, "The late text is left unmarked.")
        except CannotMark as refusal:
            messages.warning(request, str(refusal))
            return redirect(request.path)
        return to_marking(request)
    context = part_context(answer.item, answer.part) | {
        "late": answer,
        "shown": part_stamp(answer.item, answer.part),
        "is_last": late.late_texts(course).filter(pk=answer.pk).exists(),
        "came_after_marks": Grade.objects.filter(item=answer.item, created_at__lt=answer.saved_at).exists(),
    }
    return render(request, "review/marking/late.html", context)
