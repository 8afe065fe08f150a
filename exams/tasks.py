from uuid import UUID

from celery import shared_task

from exams.grades.marking import grade_attempt


# Marks wait behind an attempt that hangs, so it is soon cut short. That counts as one of its tries.
@shared_task(name="exams.tasks.grade", soft_time_limit=10, time_limit=15)
def grade(*attempt_ids: UUID) -> None:
    """Each is claimed only when its turn comes, so a crash costs the others no try."""
    for attempt_id in attempt_ids:
        grade_attempt(attempt_id)
