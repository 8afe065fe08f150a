from uuid import UUID

from celery import shared_task

from exams.marking import grade_attempt


@shared_task(time_limit=120)
def grade(attempt_id: UUID) -> None:
    grade_attempt(attempt_id)
