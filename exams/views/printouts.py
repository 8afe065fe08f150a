from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_staff
from exams.access import get_exam_or_404
from exams.definition.selection import NotReady
from exams.models import Exam
from exams.sitting.formula_sheets import sheet_of_printout
from exams.sitting.paper import entries_of
from exams.sitting.printouts import draw_printout, lay_out_printout, printout_with_variants
from questions.models import Question


@for_staff
def printable(request: CourseRequest, slug: str) -> HttpResponse:
    """The paper that `?code=` names, or with `&key` its key. With no name, a new paper is drawn."""
    exam = get_exam_or_404(request, slug)
    if "code" in request.GET:
        printout = exam.printouts.filter(code=request.GET["code"].upper()).first()
    elif "paper" in request.GET:
        printout = printout_with_variants(exam, request.GET["paper"])
    else:
        return _draw(request, exam)
    if printout is None:
        return render(request, "exams/print/missing.html", {"exam": exam}, status=404)
    paper = lay_out_printout(printout)
    context = {
        "exam": exam,
        "printout": printout,
        "paper": paper,
        "entries": entries_of(paper),
        "current_versions": set(Question.objects.of_course(exam.course).values_list("current", flat=True)),
        "formula_sheet": sheet_of_printout(printout),
        "is_key": "key" in request.GET,
    }
    return render(request, "exams/print/page.html", context)


def _draw(request: CourseRequest, exam: Exam) -> HttpResponse:
    try:
        return redirect(draw_printout(exam))
    except NotReady as reason:
        messages.error(request, f"There is nothing to print yet. {reason}")
        return redirect(exam)
