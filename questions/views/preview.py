"""The preview beside the editor and on a question's page. Only an instructor can send it code."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_instructors, for_staff
from courses.archive import even_if_archived
from questions.format.images import ImageDigests
from questions.forms import PreviewForm, first_error
from questions.images import images_for
from questions.preview_turns import Busy, turn_of
from questions.previews import Preview, as_typed, preview_many, preview_one
from questions.versions import is_trusted
from questions.views.shortcuts import get_latest_or_404


@even_if_archived
@require_POST
@for_staff
def preview(request: CourseRequest, slug: str) -> HttpResponse:
    latest = get_latest_or_404(request, slug)
    return _respond(
        request, PreviewForm(request.POST), latest.source, latest.trusted, latest.images, editor=None
    )


@require_POST
@for_instructors
def preview_draft(request: CourseRequest, slug: str) -> HttpResponse:
    form = PreviewForm(request.POST)
    source = form.cleaned_data["source"] if form.is_valid() else ""
    course = request.enrolment.course
    trusted, images = is_trusted(course, slug, source), images_for(course, slug, source)
    return _respond(request, form, source, trusted, images, editor="")


def _respond(
    request: CourseRequest,
    form: PreviewForm,
    source: str,
    trusted: bool,
    images: ImageDigests,
    **context: object,
) -> HttpResponse:
    if not form.is_valid():
        context["preview"] = Preview(problem=first_error(form))
    else:
        try:
            with turn_of(request.enrolment.course_id) as seconds:
                drawn = _drawn(request.POST, form, source, trusted, images, seconds)
            context |= drawn
        except Busy as busy:
            context["preview"] = Preview(problem=str(busy))
    return render(request, "questions/_preview.html", context)


def _drawn(
    data: QueryDict, form: PreviewForm, source: str, trusted: bool, images: ImageDigests, seconds: float
) -> dict[str, object]:
    if form.cleaned_data["table"]:
        table = preview_many(source, trusted=trusted, images=images, seconds=seconds)
        return {"preview": table, "is_table": True}

    seed = form.cleaned_data["seed"] or 0
    pins, answers = _named(data, "pin-"), _named(data, "answer-")
    if form.cleaned_data["show"] is not None:
        seed, pins, answers = form.cleaned_data["show"], {}, {}
    elif form.cleaned_data["another"]:
        seed, answers = seed + 1, {}
    shown = preview_one(source, seed, pins, answers, trusted=trusted, images=images, seconds=seconds)
    drawn = shown.variants[0].parameters if shown.variants else {}
    names = shown.template.parameters if shown.template else {}
    rows = [(name, pins.get(name, ""), as_typed(drawn.get(name, ""))) for name in names]
    return {"preview": shown, "seed": seed, "pins": rows}


def _named(data: QueryDict, prefix: str) -> dict[str, str]:
    """Ticked choices come as several values, which the grader reads as "0,2"."""
    fields = (field for field in data if field.startswith(prefix))
    return {field.removeprefix(prefix): ",".join(data.getlist(field)).strip() for field in fields}
