from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh

from courses.access import CourseRequest, for_staff
from review.results.assigned import question_figures, turnouts
from review.results.latest import analyses_of
from review.results.models import Analysis
from review.results.refresh import ASK_AGAIN_AFTER
from review.results.students import class_scores, students_of
from review.results.summary import Summary, summaries_by_section
from review.results.table import StudentSearchForm


@for_staff
def exam_list(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    everything, students = list(course.exams.order_by("pk")), students_of(course)
    exams = [each for each in everything if not each.spec.is_assignment]
    analyses = analyses_of(exams)
    started, untouched = [], []
    for exam, rows in class_scores(exams, students).items():
        if any(row.has_started for row in rows):
            started.append((exam, Summary(rows, exam.spec.counted_attempt), analyses[exam]))
        else:
            untouched.append(exam)
    context = {
        "started": started,
        "untouched": untouched,
        "assignments": turnouts([each for each in everything if each.spec.is_assignment]),
        "class_size": len(students),
        "simulated": sum(each.is_simulated for each in students),
    }
    return render(request, "review/results/list.html", context)


@for_staff
def overview(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_object_or_404(request.enrolment.course.exams, slug=slug)
    students = students_of(request.enrolment.course)
    rows = class_scores([exam], students)[exam]
    context = {
        "exam": exam,
        "analysis": analyses_of([exam])[exam],
        "scores": Summary(rows, exam.spec.counted_attempt),
        "sections": summaries_by_section(rows, exam.spec.counted_attempt),
        "simulated": sum(each.is_simulated for each in students),
    }
    if exam.spec.is_assignment:
        context["questions"] = question_figures(exam)
        return render(request, "review/results/assignment.html", context)
    return render(request, "review/results/exam.html", context)


@for_staff
def students(request: CourseRequest, slug: str) -> HttpResponse:
    exam = get_object_or_404(request.enrolment.course.exams, slug=slug)
    everyone = students_of(request.enrolment.course)
    form = StudentSearchForm(request.GET, exam, class_scores([exam], everyone)[exam])
    context = {
        "exam": exam,
        "form": form,
        "page": Paginator(form.rows(), per_page=50).get_page(request.GET.get("page")),
        "simulated": sum(each.is_simulated for each in everyone),
    }
    return render(request, "review/results/students.html", context)


@for_staff
def progress(request: CourseRequest, slug: str) -> HttpResponse:
    """Polled for a new analysis. A page without figures reloads, and one with some offers the new ones."""
    exam = get_object_or_404(request.enrolment.course.exams, slug=slug)
    if asked_at := Analysis.objects.filter(exam=exam).values_list("asked_at", flat=True).first():
        is_overdue = asked_at < timezone.now() - ASK_AGAIN_AFTER
        return render(request, "review/results/_overdue.html") if is_overdue else HttpResponse(status=204)
    if "reload" in request.GET:
        return HttpResponseClientRefresh()
    return render(request, "review/results/_newer.html")
