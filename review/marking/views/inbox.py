"""The staff's side of queries."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import pluralize

from courses.access import CourseRequest, for_staff
from review.marking.forms import ReplyForm
from review.marking.overrides import override
from review.marking.queries import queries_of, reply_to, reports_like
from review.marking.views.places import part_context, to_marking

REASON = "Staff changed this mark after your query."


@for_staff
def query_detail(request: CourseRequest, query_id: int) -> HttpResponse:
    queries = queries_of(request.enrolment.course)
    query = get_object_or_404(queries, pk=query_id)
    item, alike = query.item, reports_like(query, request.enrolment.course)
    part = item.variant.content.part(query.part)
    form = ReplyForm(request.POST or None, item, part, alike.count())
    if form.is_valid():
        text, points = form.cleaned_data["reply"], form.cleaned_data.get("points")
        with transaction.atomic():
            if sent := reply_to(queries.filter(pk=query.pk), text, request.user):
                if points is not None:
                    override(item, part, points, REASON, request.user)
                if form.cleaned_data.get("to_all"):
                    sent += reply_to(alike, text, request.user)
                messages.success(request, f"Replied to {sent} quer{pluralize(sent, 'y,ies')}.")
                return to_marking(request)
        query.refresh_from_db()
        form.add_error(None, "This was answered before your reply arrived, so yours was not sent.")
    context = part_context(item, query.part) | {
        "query": query,
        "form": form,
        "slug": item.variant.version.question.slug,
    }
    return render(request, "review/marking/query.html", context)
