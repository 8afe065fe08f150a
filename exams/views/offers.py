from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from courses.access import CourseRequest, for_instructors
from courses.confirmation import Unconfirmed, confirmation_page, shown_first
from exams.definition.offers import Offers, decline_offers, take_offers


@for_instructors
def offers(request: CourseRequest) -> HttpResponse:
    """The form names all that its page showed, so an answer never covers what a later upgrade brought."""
    course, sent = request.enrolment.course, request.POST
    if request.method != "POST":
        return render(request, "exams/offers.html", {"offers": Offers(course)})
    shown = sent.getlist("shown_question"), sent.getlist("shown_exam")
    if "decline" in sent:
        decline_offers(course, *shown)
        messages.success(request, "Nothing was added. You can still take them, from the foot of this page.")
        return redirect("exams:list", course.pk)

    wanted = shown if "all" in sent else (sent.getlist("question"), sent.getlist("exam"))
    if not any(wanted):
        messages.error(request, "Tick the exams and questions that you want.")
        return redirect(request.path)
    try:
        with shown_first(request, course):
            questions, exams = take_offers(course, *wanted)
            decline_offers(course, *shown)
    except Unconfirmed as unconfirmed:
        return confirmation_page(request, unconfirmed, "Add", "to the course", cancel_url=request.path)
    added = f"{questions} question{pluralize(questions)} and {exams} draft exam{pluralize(exams)}"
    messages.success(request, f"Added {added}.")
    return redirect("exams:list", course.pk)
