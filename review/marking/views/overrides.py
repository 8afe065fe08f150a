from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_staff
from exams.models import Grade, Item
from review.marking import overrides
from review.marking.forms import OverrideForm, can_be_overridden
from review.marking.views.places import get_course_part_or_404, part_context


@for_staff
def override(request: CourseRequest, attempt_id: UUID, position: int, name: str) -> HttpResponse:
    item, part = get_course_part_or_404(request, attempt_id, position, name)
    form = OverrideForm(request.POST or None, item, part) if can_be_overridden(item, part) else None
    if form and form.is_valid():
        overrides.override(item, part, form.cleaned_data["points"], form.cleaned_data["reason"], request.user)
        return _to_paper(request, item, name)
    return render(request, "review/marking/override.html", part_context(item, name) | {"form": form})


@require_POST
@for_staff
def withdraw(request: CourseRequest, grade_id: int) -> HttpResponse:
    grade = get_object_or_404(Grade, pk=grade_id, item__attempt__enrolment__course=request.enrolment.course)
    try:
        overrides.withdraw(grade)
    except overrides.CannotMark as refusal:
        messages.warning(request, str(refusal))
        return redirect(
            "review:override",
            request.enrolment.course_id,
            grade.item.attempt_id,
            grade.item.position,
            grade.part,
        )
    return _to_paper(request, grade.item, grade.part)


def _to_paper(request: CourseRequest, item: Item, name: str) -> HttpResponse:
    place = [request.enrolment.course_id, item.attempt_id]
    return redirect(reverse("review:attempt", args=place, fragment=f"q{item.position}-{name}"))
