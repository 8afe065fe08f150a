from celery import shared_task

from practice.drills.marking import mark_check


@shared_task(name="practice.tasks.mark", time_limit=30)
def mark(check_id: int) -> None:
    mark_check(check_id)
