from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from courses.access import CourseRequest, for_staff
from exams.access import get_exam_or_404
from exams.definition.selection import NotReady
from exams.sitting.printouts import draw_variants, printout_of


@for_staff
def printable(request: CourseRequest, slug: str) -> HttpResponse:
    """The paper that `?paper=` names, or with `&key` its key. With no name, a new paper is drawn."""
    exam = get_exam_or_404(request, slug)
    if "paper" not in request.GET:
        try:
            return redirect(f"{request.path}?paper={'-'.join(map(str, draw_variants(exam)))}")
        except NotReady as reason:
            messages.error(request, f"There is nothing to print yet. {reason}")
            return redirect(exam)
    printout = printout_of(exam, request.GET["paper"].split("-"))
    context = {"exam": exam, "printout": printout, "is_key": "key" in request.GET}
    return render(request, "exams/print/page.html", context, status=200 if printout else 404)
