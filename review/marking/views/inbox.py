"""The staff's side of queries."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import pluralize

from courses.access import CourseRequest, for_staff
from exams.grades.marking import CannotMark
from review.marking.forms import ReplyForm
from review.marking.models import Query
from review.marking.queries import queries_of, reply_to, reports_like
from review.marking.views.places import part_context, to_marking

REASON = "See the reply to your query."


@for_staff
def query_detail(request: CourseRequest, query_id: int) -> HttpResponse:
    queries = queries_of(request.enrolment.course)
    query = get_object_or_404(queries, pk=query_id)
    item, alike = query.item, reports_like(query, request.enrolment.course)
    part = item.variant.content.part(query.part)
    form = ReplyForm(request.POST or None, item, part, alike.count())
    if form.is_valid():
        try:
            sent = _send(request, query, form)
        except CannotMark as refusal:
            query.refresh_from_db()
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"Replied to {sent} quer{pluralize(sent, 'y,ies')}.")
            return to_marking(request)
    context = part_context(item, query.part) | {
        "query": query,
        "form": form,
        "slug": item.variant.version.question.slug,
    }
    return render(request, "review/marking/query.html", context)


@transaction.atomic
def _send(request: CourseRequest, query: Query, form: ReplyForm) -> int:
    text = form.cleaned_data["reply"]
    if not reply_to(Query.objects.filter(pk=query.pk), text, request.user):
        raise CannotMark("This was answered before your reply arrived, so yours was not sent.")
    if form.cleaned_data.get("points") is not None:
        form.save_points(REASON, request.user)
    if form.cleaned_data.get("to_all"):
        return 1 + reply_to(reports_like(query, request.enrolment.course), text, request.user)
    return 1
