"""The staff's side of queries."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import pluralize

from courses.access import CourseRequest, for_staff
from exams.grades.marking import CannotMark
from exams.models import Attempt
from review.marking.forms import ReplyForm
from review.marking.models import Query
from review.marking.queries import answered, queries_of, reply_to, reports_like
from review.marking.replies import REASON, give_share
from review.marking.views.places import part_context, to_marking


@for_staff
def answered_queries(request: CourseRequest) -> HttpResponse:
    queries = answered(request.enrolment.course).select_related("item__attempt__enrolment", "replied_by")
    page = Paginator(queries, per_page=50).get_page(request.GET.get("page"))
    return render(request, "review/marking/answered.html", {"page": page})


@for_staff
def query_detail(request: CourseRequest, query_id: int) -> HttpResponse:
    queries = queries_of(request.enrolment.course)
    query = get_object_or_404(queries, pk=query_id)
    item, alike = query.item, reports_like(query, request.enrolment.course)
    part = item.variant.content.part(query.part)
    form = ReplyForm(request.POST or None, item, part, alike.count())
    if form.is_valid():
        try:
            _send(request, query, form)
        except CannotMark as refusal:
            query.refresh_from_db()
            form.add_error(None, str(refusal))
        else:
            return to_marking(request)
    context = part_context(item, query.part) | {
        "query": query,
        "form": form,
        "slug": item.variant.version.question.slug,
    }
    return render(request, "review/marking/query.html", context)


@transaction.atomic
def _send(request: CourseRequest, query: Query, form: ReplyForm) -> None:
    """Whoever gets the words of a reply with points gets the points too."""
    text, others = form.cleaned_data["reply"], []
    if form.cleaned_data.get("to_all"):
        others = list(reports_like(query, request.enrolment.course).select_related("item"))
    Attempt.objects.lock_all([each.item.attempt_id for each in [query, *others]])
    if not reply_to(Query.objects.filter(pk=query.pk), text, request.user):
        raise CannotMark("This was answered before your reply arrived, so yours was not sent.")
    others = list(Query.objects.filter(pk__in=[each.pk for each in others], replied_at=None))
    settled = others
    if form.cleaned_data.get("points") is not None:
        settled = give_share(others, form.save_points(REASON, request.user), request.user)
    sent = 1 + reply_to(Query.objects.filter(pk__in=[each.pk for each in settled]), text, request.user)
    messages.success(request, f"Replied to {sent} quer{pluralize(sent, 'y,ies')}.")
    if left := len(others) - len(settled):
        messages.warning(
            request,
            f"Not sent to {left} report{pluralize(left)} with no mark to change, "
            "such as one from a drill, an open attempt or an answer that waits to be marked.",
        )
