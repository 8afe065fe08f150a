from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_staff
from courses.claims import lookalikes
from courses.confirmation import Unconfirmed, shown_first
from courses.models import Enrolment
from exams.access import get_exam_or_404
from exams.definition.arrangements import Arrangement
from exams.definition.spec import Release
from exams.definition.terms import attempts_used, own_terms_at, terms_for, terms_of
from exams.definition.times import in_words
from exams.forms.accommodation import AccommodationForm
from exams.forms.section_window import SectionWindowForm
from exams.grades.release_policy import feedback_by_exam, policy_of
from exams.models import Exam
from exams.sitting.deadlines import accommodate, being_sat, set_window

TEMPLATE = "exams/accommodations.html"


@for_staff
def accommodation_list(request: CourseRequest, slug: str) -> HttpResponse:
    """`?student=` names the one being changed. Saving an empty form removes their accommodation."""
    exam = get_exam_or_404(request, slug)
    data = request.POST if request.method == "POST" else None
    is_window = "window-section" in request.POST
    form = AccommodationForm(None if is_window else data, exam, chosen=request.GET.get("student", ""))
    window_form = SectionWindowForm(data if is_window else None, exam)
    context = {"exam": exam, "form": form, "window_form": window_form}
    try:
        if form.is_valid():
            _save(request, exam, form)
            return redirect(request.path)
        if window_form.is_valid():
            _save_window(request, exam, window_form)
            return redirect(request.path)
    except Unconfirmed as unconfirmed:
        return render(request, TEMPLATE, context | _overview(exam) | {"unconfirmed": unconfirmed})
    return render(request, TEMPLATE, context | _overview(exam))


def _overview(exam: Exam) -> dict[str, object]:
    accommodations = exam.accommodations.filter(enrolment__is_active=True).select_related("enrolment")
    alike, own = lookalikes(exam.course), own_terms_at([exam])
    return {
        "terms": terms_of(exam),
        "windows": [
            (each.section, terms_of(exam, Arrangement(opens=each.opens, closes=each.closes)))
            for each in exam.section_windows.order_by("section")
        ],
        "accommodations": [
            (each, own.get((exam.pk, each.enrolment_id), terms_of(exam)), alike.get(each.enrolment))
            for each in accommodations.order_by("enrolment__name")
        ],
        "multiplied": exam.course.enrolments.filter(is_active=True, time_multiplier__gt=1).count(),
        "sitting": being_sat(exam).select_related("enrolment").order_by("enrolment__name"),
        "shown": feedback_by_exam([exam])[exam.pk],
    }


def _save_window(request: CourseRequest, exam: Exam, form: SectionWindowForm) -> None:
    with shown_first(request, exam):
        set_window(exam, **form.cleaned_data)
    whose = "its own" if form.cleaned_data["opens"] else "everyone’s"
    messages.success(request, f"“{form.cleaned_data['section']}” has {whose} window.")
    shows_early = not exam.spec.is_assignment and policy_of(exam.spec).solutions == Release.AT_ONCE
    if form.cleaned_data["opens"] and shows_early:
        messages.warning(
            request,
            "This exam shows its solutions at once, so one section can see them before another sits. "
            "To hold them back, give it a closing time and show them after closing.",
        )


def _save(request: CourseRequest, exam: Exam, form: AccommodationForm) -> None:
    student = form.cleaned_data["student"]
    with shown_first(request, exam):
        accommodate(exam, student, **form.changes)
    news = f"Saved for {student}."
    if not form.changes:
        news = f"{student} has the same terms as everyone."
        if terms_for(student, exam) != terms_of(exam):
            news = f"{student} keeps only their multiplier or their section’s window."
    attempt = being_sat(exam).filter(enrolment=student).first()
    if attempt and attempt.deadline:
        news += f" Their open attempt now ends on {in_words(attempt.deadline)}."
    if form.changes and student.is_yet_to_join:
        messages.warning(
            request, f"Not in effect yet: no account is linked to the roster's row for {student}."
        )
    elif form.changes and not attempt and not _can_still_sit(student, exam):
        messages.warning(
            request,
            f"Not in effect yet: {student} has no attempt left, or the exam has closed for them. "
            "Give them another attempt or a later closing time too.",
        )
    else:
        messages.success(request, news)


def _can_still_sit(student: Enrolment, exam: Exam) -> bool:
    if exam.spec.is_assignment:  # a due date that has passed still rescores their work
        return True
    used = attempts_used(student.attempts.filter(exam=exam))
    return terms_for(student, exam).leaves_an_attempt(used)
