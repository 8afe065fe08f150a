from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_instructors
from courses.claims import Suggestion, link, suggest_links, unlinked_accounts
from courses.confirmation import Unconfirmed, confirmation_page, shown_first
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
    approved = set(request.POST.getlist("pair"))
    ticked = [suggestion for suggestion in suggestions if suggestion.key in approved]
    try:
        with shown_first(request, course):  # a row may bring a section's window or extra time
            refusals = _link_all(ticked)
    except Unconfirmed as unconfirmed:
        return confirmation_page(request, unconfirmed, "Link", "the ticked accounts", cancel_url=request.path)
    for refusal in refusals:
        messages.error(request, refusal)
    linked = len(ticked) - len(refusals)
    messages.info(request, f"Linked to the roster: {linked} of the {len(approved)} that you ticked.")
    return redirect("courses:links" if linked < len(suggestions) else "courses:people", course.pk)


def _link_all(suggestions: list[Suggestion]) -> list[str]:
    """Returns the reason for each link that is refused."""
    refusals = []
    for suggestion in suggestions:
        try:
            link(suggestion.account, suggestion.row)
        except Refused as reason:
            refusals.append(str(reason))
    return refusals
