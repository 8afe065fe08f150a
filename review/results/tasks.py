from celery import shared_task

from exams.models import Exam
from review.results.refresh import (
    next_owed,
    recently_graded_exams,
    refresh_analysis,
    request_refreshes,
    stored_analyses,
)


@shared_task(name="review.results.tasks.refresh")
def refresh(exam_id: int) -> None:
    """Hands on to the course's next exam, so that a course holds only one place in the queue."""
    for exam in Exam.objects.filter(pk=exam_id):
        following = next_owed(exam)
        try:
            refresh_analysis(exam)
        finally:
            if following:
                refresh.delay_on_commit(following)


@shared_task(name="review.results.tasks.refresh_recent")
def refresh_recent() -> None:
    """Refreshes the analyses of exams that were graded lately, so that they are ready before anyone looks."""
    for exam_id in request_refreshes(stored_analyses(recently_graded_exams())):
        refresh.delay_on_commit(exam_id)
