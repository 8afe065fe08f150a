from celery import shared_task

from exams.attempts import close_expired_attempts, resend_overdue_attempts
from questions.pools import pools_are_neglected
from questions.tasks import fill_pools


@shared_task
def sweep() -> None:
    """Picks up whatever a shut browser, a lost message or a dead worker left undone."""
    close_expired_attempts()
    resend_overdue_attempts()
    if pools_are_neglected():
        fill_pools.delay_on_commit()
