from uuid import UUID

from celery import shared_task

from exams.grades.marking import grade_attempt
from exams.sitting.turns import next_in_line


# The limits are for a hang. On a busy machine the first only ends a turn, and no marks are lost.
@shared_task(name="exams.tasks.grade", soft_time_limit=20, time_limit=28)
def grade(*attempt_ids: UUID) -> None:
    """Each is claimed only when its turn comes, so a crash costs the others no try."""
    for attempt_id in attempt_ids:
        if grade_attempt(attempt_id, in_turns=True) and (following := next_in_line(attempt_id)):
            grade.delay_on_commit(following)
