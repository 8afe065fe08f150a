"""Finds the part of an attempt that a staff page is about, and where to go afterwards."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from courses.access import CourseRequest
from exams.access import get_part_or_404
from exams.models import Attempt, Item
from questions.content import Part
from review.marking.queries import shown_to_students
from review.results.history import lay_out_with_history


def get_course_part_or_404(
    request: CourseRequest, attempt_id: UUID, position: int, name: str
) -> tuple[Item, Part]:
    attempt = get_object_or_404(Attempt, pk=attempt_id, enrolment__course=request.enrolment.course)
    return get_part_or_404(attempt, position, name)


def part_context(item: Item, name: str) -> dict[str, object]:
    """What review/marking/_part_page.html needs."""
    [question] = [question for question in lay_out_with_history(item.attempt) if question.item == item]
    [entry] = [entry for entry in question.parts if entry.part.name == name]
    return {
        "attempt": item.attempt,
        "paper": [question],
        "student_sees": shown_to_students([item.attempt])[0],
        "subject": entry,
    }


def to_marking(request: CourseRequest) -> HttpResponse:
    return redirect("review:marking", request.enrolment.course_id)
