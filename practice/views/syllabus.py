from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from courses.access import CourseRequest, for_instructors
from courses.confirmation import Unconfirmed, confirmation_page, shown_first
from practice.syllabus.forms import PasteForm, SpreadForm, TopicsForm
from practice.syllabus.openings import set_openings, syllabus_of


@for_instructors
def syllabus(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    topics = syllabus_of(course)
    forms = {
        "topics_form": TopicsForm(request.POST, topics),
        "spread_form": SpreadForm(request.POST, topics),
        "paste_form": PasteForm(request.POST, topics),
    }
    sent = next((form for form in forms.values() if form.is_valid()), None)
    if sent is None:
        return render(request, "practice/syllabus.html", forms)
    openings = sent.openings()
    try:
        with shown_first(request, course):
            set_openings(course, openings)
    except Unconfirmed as unconfirmed:
        return confirmation_page(request, unconfirmed, "Change", "the syllabus", cancel_url=request.path)
    messages.success(request, f"Saved for {len(openings)} topic{pluralize(len(openings))}.")
    return redirect(request.path)
