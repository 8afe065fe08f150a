from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from courses.access import CourseRequest, for_instructors, for_staff
from exams.models import Exam
from review.results.latest import analyses_of
from review.results.mining.declaration import CannotDeclare, draft_mistake
from review.results.models import Analysis
from review.results.report import QuestionReport


class DeclareForm(forms.Form):
    slip = forms.CharField()
    explanation = forms.CharField(max_length=1000)


@for_staff
def detail(request: CourseRequest, slug: str, question: str) -> HttpResponse:
    exam, analysis, report = _find(request, slug, question)
    simulated = request.enrolment.course.enrolments.filter(is_simulated=True, is_active=True).count()
    context = {"exam": exam, "analysis": analysis, "question": report, "simulated": simulated}
    return render(request, "review/results/question.html", context)


@require_POST
@for_instructors
def declare(request: CourseRequest, slug: str, question: str, part: str) -> HttpResponse:
    exam, _, report = _find(request, slug, question)
    form = DeclareForm(request.POST)
    mined = [finding.python for each in report.parts if each.name == part for finding in each.findings]
    try:
        if not form.is_valid():
            raise CannotDeclare("Say what a student should be told, in at most 1,000 characters.")
        if form.cleaned_data["slip"] not in mined:
            raise CannotDeclare("Newer answers have changed what was found. Choose the mistake again.")
        draft_mistake(exam.course, question, request.user, part, **form.cleaned_data)
    except CannotDeclare as refusal:
        words = request.POST.get("explanation", "").strip()[:1200]
        messages.error(request, f"{refusal} You wrote: {words}" if words else str(refusal))
        return redirect("review:question", exam.course_id, slug, question)
    messages.success(request, f"The mistake is in your draft, under {part}. Check the preview, then publish.")
    return redirect("questions:edit", exam.course_id, question)


def _find(request: CourseRequest, slug: str, question: str) -> tuple[Exam, Analysis, QuestionReport]:
    exam = get_object_or_404(request.enrolment.course.exams, slug=slug)
    analysis = analyses_of([exam])[exam]
    if (report := analysis.report.question(question)) is None:
        raise Http404
    return exam, analysis, report
