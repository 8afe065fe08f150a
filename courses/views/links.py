from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_instructors
from courses.claims import link, suggest_links, unlinked_accounts
from courses.enrolment import Refused

AT_A_TIME = 200


@for_instructors
def suggested_links(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    suggestions = suggest_links(course)
    if request.method != "POST":
        others = unlinked_accounts(course).count() - len(suggestions)
        context = {"suggestions": suggestions[:AT_A_TIME], "total": len(suggestions), "others": others}
        return render(request, "courses/links.html", context)
    approved, linked = set(request.POST.getlist("pair")), 0
    for suggestion in suggestions:
        if suggestion.key in approved:
            try:
                link(suggestion.account, suggestion.row)
                linked += 1
            except Refused as reason:
                messages.error(request, str(reason))
    messages.info(request, f"Linked to the roster: {linked} of the {len(approved)} that you ticked.")
    return redirect("courses:links" if linked < len(suggestions) else "courses:people", course.pk)
