from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_staff
from exams.grades.marking import CannotMark
from exams.models import Answer, Grade
from exams.sitting.paper import entries_of, lay_out
from practice.assignments.first_checks import follows_a_model_answer
from questions.families.written import WrittenPart
from review.marking.forms import RubricForm
from review.marking.queue import Pile


@for_staff
def next_answer(request: CourseRequest, slug: str, name: str) -> HttpResponse:
    pile = _pile(request, slug, name)
    after = request.GET.get("after", "")
    grade = pile.take_next(int(after[:18]) if after.isdecimal() else 0)
    return _desk(request, pile, grade)


@require_POST
@for_staff
def mark(request: CourseRequest, slug: str, name: str, answer_id: int) -> HttpResponse:
    pile = _pile(request, slug, name)
    answer = get_object_or_404(Answer, pk__in=pile.grades.filter(answer=answer_id).values("answer"))
    part = answer.item.variant.content.part(name)
    if not isinstance(part, WrittenPart):
        raise Http404
    form = RubricForm(request.POST, part)
    if form.is_valid():
        try:
            pile.mark(answer, part, form.cleaned_data["met"], form.cleaned_data["comment"])
        except CannotMark as refusal:
            _hand_back(request, str(refusal))
        return _go_on(pile, after=answer_id)
    grade = pile.take_next(answer_id - 1)
    if grade and grade.answer_id == answer_id:
        return _desk(request, pile, grade, form)
    _hand_back(request, "That answer was marked or taken meanwhile, so your mark was not saved.")
    return _go_on(pile, after=answer_id)


@require_POST
@for_staff
def undo(request: CourseRequest, slug: str, name: str, grade_id: int) -> HttpResponse:
    pile = _pile(request, slug, name)
    grade = get_object_or_404(pile.own_marks, pk=grade_id)
    try:
        pile.undo(grade)
    except CannotMark as refusal:
        messages.warning(request, str(refusal))
    return _go_on(pile, after=(grade.answer_id or 1) - 1)


def _hand_back(request: CourseRequest, refusal: str) -> None:
    comment = request.POST.get("comment", "").strip()
    messages.warning(request, f"{refusal} You wrote: {comment}" if comment else refusal)


def _pile(request: CourseRequest, slug: str, name: str) -> Pile:
    return Pile(request.enrolment.course, slug, name, request.user)


def _go_on(pile: Pile, after: int) -> HttpResponse:
    return redirect(
        reverse("review:written", args=[pile.course.pk, pile.slug, pile.part], query={"after": after})
    )


def _desk(
    request: CourseRequest, pile: Pile, grade: Grade | None, form: RubricForm | None = None
) -> HttpResponse:
    context = {
        "pile": pile,
        "left": pile.waiting.count(),
        "last": pile.own_marks.filter(is_current=True, adjustment=None).last(),
    }
    if grade is None:
        return render(request, "review/marking/written_done.html", context)
    undone = pile.own_marks.filter(item=grade.item, answer=grade.answer).last()
    part = grade.item.variant.content.part(pile.part)
    if form:
        ticked, comment = form.cleaned_data.get("met", []), form.data.get("comment", "")
    elif undone:
        ticked, comment = undone.criteria, undone.message
    else:
        ticked, comment = grade.criteria, ""
    entries = entries_of(lay_out(grade.item.attempt))
    context |= {
        "grade": grade,
        "undone": undone,
        "ticked": ticked,
        "comment": comment,
        "form": form,
        "part": part,
        "other_parts": [entry for entry in entries if entry.item == grade.item and entry.part != part],
        "worth": grade.item.points_for(part),
    }
    if grade.answer and grade.item.attempt.assigned_id:
        context["follows_a_model_answer"] = follows_a_model_answer(grade.answer)
    return render(request, "review/marking/written.html", context)
