from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_staff
from exams.grades import adjustments
from exams.grades.marking import CannotMark
from exams.models import Adjustment, Grade, Item
from review.marking import queue
from review.marking.forms import AdjustmentForm
from review.marking.views.places import get_course_part_or_404, part_context


@for_staff
def adjust(request: CourseRequest, attempt_id: UUID, position: int, name: str) -> HttpResponse:
    item, part = get_course_part_or_404(request, attempt_id, position, name)
    form = None
    if adjustments.can_be_adjusted(item, part):
        form = AdjustmentForm(request.POST or None, item, part)
    if form and form.is_valid():
        try:
            form.save_points(form.cleaned_data["reason"], request.user)
        except CannotMark as refusal:
            form.add_error(None, str(refusal))
        else:
            return _to_paper(request, item, name)
    return render(request, "review/marking/adjust.html", part_context(item, name) | {"form": form})


@require_POST
@for_staff
def take_back(request: CourseRequest, adjustment_id: int) -> HttpResponse:
    course = request.enrolment.course
    adjustment = get_object_or_404(Adjustment, pk=adjustment_id, item__attempt__enrolment__course=course)
    try:
        adjustments.take_back(adjustment)
    except CannotMark as refusal:
        messages.warning(request, str(refusal))
        return _to_form(request, adjustment.item, adjustment.part)
    return _to_paper(request, adjustment.item, adjustment.part)


@require_POST
@for_staff
def withdraw(request: CourseRequest, grade_id: int) -> HttpResponse:
    """Sends a written answer back to its pile, whoever marked it."""
    grade = get_object_or_404(Grade, pk=grade_id, item__attempt__enrolment__course=request.enrolment.course)
    try:
        queue.withdraw(grade)
    except CannotMark as refusal:
        messages.warning(request, str(refusal))
        return _to_form(request, grade.item, grade.part)
    return _to_paper(request, grade.item, grade.part)


def _to_form(request: CourseRequest, item: Item, name: str) -> HttpResponse:
    return redirect("review:adjust", request.enrolment.course_id, item.attempt_id, item.position, name)


def _to_paper(request: CourseRequest, item: Item, name: str) -> HttpResponse:
    place = [request.enrolment.course_id, item.attempt_id]
    return redirect(reverse("review:attempt", args=place, fragment=f"q{item.position}-{name}"))
