from io import BytesIO

import msgspec
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from courses.access import CourseRequest, for_staff
from courses.models import Course, Role
from exams.grades.scores import Scores
from exams.models import Attempt
from practice.progress.slips import repeated_slips
from review.progress.forms import HelpSearchForm, ParticipationForm
from review.progress.models import ClassProgress, StudentProgress
from review.progress.participation import write_participation
from review.progress.report import History
from review.progress.student import progress_of, taught_questions
from review.progress.summary import mastery_table
from review.progress.tasks import refresh_if_due
from review.results.students import students_of

RECENT_DRILLS = 15


@for_staff
def mastery(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    context = {"progress": _latest(course), "simulated": course.enrolments.filter(is_simulated=True).count()}
    return render(request, "review/progress/mastery.html", context)


@for_staff
def needs_help(request: CourseRequest) -> HttpResponse:
    course = request.enrolment.course
    stored = StudentProgress.objects.filter(enrolment__course=course).defer("history", "stamp")
    by_student = {each.enrolment_id: each for each in stored}
    everyone = []
    for student in students_of(course):
        row = by_student.get(student.pk) or StudentProgress()
        row.enrolment = student
        everyone.append(row)
    form = HelpSearchForm(request.GET, everyone)
    context = {
        "progress": _latest(course),
        "form": form,
        "page": Paginator(form.rows(), per_page=50).get_page(request.GET.get("page")),
        "simulated": sum(each.enrolment.is_simulated for each in everyone),
    }
    return render(request, "review/progress/needs_help.html", context)


@for_staff
def wait(request: CourseRequest) -> HttpResponse:
    """Polled by a page that has no figures yet, which reloads when it has."""
    return (
        HttpResponseClientRefresh() if _latest(request.enrolment.course).made_at else HttpResponse(status=204)
    )


@for_staff
def student_detail(request: CourseRequest, enrolment_id: int) -> HttpResponse:
    """Worked out afresh, so that it agrees with the student's own home page."""
    course = request.enrolment.course
    student = get_object_or_404(course.enrolments, pk=enrolment_id, role=Role.STUDENT, is_active=True)
    progress = progress_of(student, taught_questions(course))
    exams = list(course.exams.order_by("pk"))
    scores = Scores(exams, [student])
    by_exam = [(exam, scores.of(student, exam)) for exam in exams]
    drills = student.attempts.filter(purpose=Attempt.Purpose.DRILL).exclude(earned=None)
    context = {
        "student": student,
        "progress": progress,
        "table": mastery_table([msgspec.json.decode(progress.history, type=History)]),
        "habits": repeated_slips(student),
        "scores": [(exam, score) for exam, score in by_exam if exam.published or score.results],
        "drills": drills.order_by("-started_at")[:RECENT_DRILLS],
    }
    return render(request, "review/progress/student.html", context)


@for_staff
def participation(request: CourseRequest) -> HttpResponse | FileResponse:
    form = ParticipationForm(request.GET or None)
    if not form.is_valid():
        return render(request, "review/progress/participation.html", {"form": form})
    file = BytesIO()
    write_participation(file, request.enrolment.course, **form.cleaned_data)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"participation.{form.cleaned_data['format']}")


def _latest(course: Course) -> ClassProgress:
    """What is stored now. The worker is asked for a newer one, if that is old."""
    refresh_if_due(course)
    return ClassProgress.objects.get(course=course)
