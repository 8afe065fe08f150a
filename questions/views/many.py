"""Changes where students meet many questions, in one form."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_instructors
from courses.confirmation import Unconfirmed, confirmation_page, shown_first
from courses.models import Course
from questions.availability import allow_in_practice, keep_for_exams, restore_questions, withdraw_questions
from questions.bank_search import bank_of
from questions.models import Question

# The words before and after what is ticked, as in "Keep 3 questions for exams?", and the outcome.
ACTIONS = {
    "reserve": ("Keep", " for exams", "Kept for exams"),
    "allow": ("Allow", " in practice", "Allowed in practice"),
    "withdraw": ("Withdraw", "", "Withdrawn"),
    "restore": ("Restore", "", "Restored"),
}


@require_POST
@for_instructors
def change_many(request: CourseRequest) -> HttpResponse:
    """The query string is the bank page's search, which it leads back to."""
    course, action = request.enrolment.course, request.POST.get("action")
    if action not in ACTIONS:
        raise BadRequest
    page = reverse("questions:list", args=[course.pk], query=request.GET)
    ticked = set(request.POST.getlist("question"))
    questions = [each for each in bank_of(course).select_related(None) if str(each.pk) in ticked]
    if not questions:
        messages.warning(request, "Nothing was changed. Tick some questions first.")
        return redirect(page)
    verb, ending, outcome = ACTIONS[action]
    what = f"“{questions[0]}”" if len(questions) == 1 else f"{len(questions)} questions"
    try:
        with shown_first(request, course):
            _carry_out(action, course, questions)
    except Unconfirmed as unconfirmed:
        return confirmation_page(request, unconfirmed, verb, what + ending, cancel_url=page)
    messages.success(request, f"{outcome}: {what}.")
    return redirect(page)


def _carry_out(action: str, course: Course, questions: list[Question]) -> None:
    slugs = [question.slug for question in questions]
    match action:
        case "reserve":
            keep_for_exams(course, slugs)
        case "allow":
            allow_in_practice(course, *slugs)
        case "withdraw":
            withdraw_questions(course, slugs)
        case "restore":
            restore_questions(course, questions)
