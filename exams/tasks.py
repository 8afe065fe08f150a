from uuid import UUID

from celery import shared_task

from exams.marking import grade_attempt


# Marks wait behind an attempt that hangs, so it is soon cut short. That counts as one of its tries.
@shared_task(soft_time_limit=10, time_limit=15)
def grade(attempt_id: UUID) -> None:
    grade_attempt(attempt_id)
