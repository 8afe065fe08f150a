from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_staff
from courses.claims import lookalikes
from courses.confirmation import Unconfirmed, shown_first
from courses.models import Enrolment
from exams.access import get_exam_or_404
from exams.definition.terms import attempts_used, terms_for, terms_of
from exams.definition.times import in_words
from exams.forms.accommodation import AccommodationForm
from exams.grades.release_policy import feedback_by_exam
from exams.models import Exam
from exams.sitting.deadlines import accommodate, being_sat


@for_staff
def accommodation_list(request: CourseRequest, slug: str) -> HttpResponse:
    """`?student=` names the one being changed. Saving an empty form removes their accommodation."""
    exam = get_exam_or_404(request, slug)
    data = request.POST if request.method == "POST" else None
    form = AccommodationForm(data, exam, chosen=request.GET.get("student", ""))
    unconfirmed = None
    if form.is_valid():
        try:
            _save(request, exam, form)
            return redirect(request.path)
        except Unconfirmed as effects:
            unconfirmed = effects
    accommodations = exam.accommodations.filter(enrolment__is_active=True).select_related("enrolment")
    alike = lookalikes(exam.course)
    context = {
        "exam": exam,
        "form": form,
        "unconfirmed": unconfirmed,
        "terms": terms_of(exam),
        "accommodations": [
            (each, terms_of(exam, each), alike.get(each.enrolment))
            for each in accommodations.order_by("enrolment__name")
        ],
        "sitting": being_sat(exam).select_related("enrolment").order_by("enrolment__name"),
        "shown": feedback_by_exam([exam])[exam.pk],
    }
    return render(request, "exams/accommodations.html", context)


def _save(request: CourseRequest, exam: Exam, form: AccommodationForm) -> None:
    student = form.cleaned_data["student"]
    with shown_first(request, exam):
        accommodate(exam, student, **form.changes)
    news = f"Saved for {student}." if form.changes else f"{student} has the same terms as everyone."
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
