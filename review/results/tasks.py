from celery import shared_task

from exams.models import Exam
from review.results import refreshing


@shared_task
def refresh(exam_id: int) -> None:
    for exam in Exam.objects.filter(pk=exam_id):
        refreshing.refresh_analysis(exam)


@shared_task
def refresh_recent() -> None:
    refreshing.refresh_recent_analyses()
