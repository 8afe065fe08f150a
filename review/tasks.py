from celery import shared_task

from review.regrades.batches import run_batch


@shared_task(name="review.tasks.regrade")
def regrade(regrade_id: int, turn: int) -> None:
    """Goes to the back of the queue after each batch, so that other bulk work gets its turn."""
    if run_batch(regrade_id, turn):
        regrade.delay_on_commit(regrade_id, turn + 1)
