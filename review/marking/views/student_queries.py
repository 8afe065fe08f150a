"""The student's side of queries."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from courses.access import CourseRequest, first_or_404, for_members
from exams.access import for_owner
from exams.models import Attempt
from exams.sitting.paper import lay_out
from review.marking import queries
from review.marking.forms import AskForm
from review.marking.models import Query
from review.marking.unread import mark_as_read


@for_owner
def ask(request: CourseRequest, attempt: Attempt, position: int, name: str) -> HttpResponse:
    entries = [entry for question in lay_out(attempt) for entry in question.parts]
    entry = first_or_404(
        [each for each in entries if (each.item.position, each.part.name) == (position, name)]
    )
    back = _place_of(attempt, position, name)
    form = AskForm(request.POST or None, attempt)
    if form.is_valid():
        try:
            queries.ask(entry.item, name, form.cleaned_data["kind"], form.cleaned_data["text"])
        except queries.TooManyQueries as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(
                request, "Sent. The reply will be under “Your queries”, in the menu with your name."
            )
            return redirect(back)
    return render(request, "review/marking/ask.html", {"entry": entry, "form": form, "back": back})


def _place_of(attempt: Attempt, position: int, name: str) -> str:
    if attempt.purpose == Attempt.Purpose.DRILL:
        return reverse("practice:drill", args=[attempt.pk])
    return reverse("exams:result", args=[attempt.pk], fragment=f"q{position}-{name}")


@for_members
def own_queries(request: CourseRequest) -> HttpResponse:
    own = Query.objects.filter(item__attempt__enrolment=request.enrolment).select_related("item__attempt")
    latest_first = own.order_by(Coalesce("replied_at", "created_at").desc(), "-pk")
    page = Paginator(latest_first, per_page=20).get_page(request.GET.get("page"))
    shown = queries.shown_to_students([query.item.attempt for query in page])
    exchanges = [(query, feedback.marks) for query, feedback in zip(page, shown, strict=True)]
    mark_as_read([query for query, shows_reply in exchanges if shows_reply])
    return render(request, "review/marking/own_queries.html", {"page": page, "exchanges": exchanges})
