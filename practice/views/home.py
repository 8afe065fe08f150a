from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from courses.access import CourseRequest, for_members
from exams.models import Attempt
from exams.sitting.attempts import close_if_expired
from practice.assignments.sheet import sheets_to_do
from practice.midterms import LENGTHS
from practice.progress.chart import MOST_POINTS, plot_scores
from practice.progress.history import exam_scores
from practice.progress.overview import Overview
from practice.progress.slips import repeated_slips


@for_members
def home(request: CourseRequest) -> HttpResponse:
    enrolment, exam_date = request.enrolment, request.enrolment.course.exam_date
    unfinished = enrolment.attempts.filter(state=Attempt.State.OPEN).exclude(purpose=Attempt.Purpose.DRILL)
    context = {
        "overview": Overview(enrolment),
        "unfinished": [attempt for attempt in unfinished if close_if_expired(attempt).is_open],
        "sheets": sheets_to_do(enrolment),
        "days_left": (exam_date - timezone.localdate()).days if exam_date else None,
        "habits": repeated_slips(enrolment),
        "scores": plot_scores(exam_scores(enrolment, MOST_POINTS)),
        "lengths": LENGTHS,
    }
    return render(request, "practice/home.html", context)
