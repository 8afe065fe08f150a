from celery import shared_task

from review.regrades.batches import first_in_line, run_batch, waits_for_another


@shared_task(name="review.tasks.regrade")
def regrade(regrade_id: int, turn: int) -> None:
    """Goes to the back of the queue after each batch, so that other bulk work gets its turn.

    A course's regrades run one after another, so that it holds one place in the queue however many it has.
    """
    if waits_for_another(regrade_id):
        return
    if run_batch(regrade_id, turn):
        regrade.delay_on_commit(regrade_id, turn + 1)
    elif (following := first_in_line(regrade_id)) and following.pk != regrade_id:
        regrade.delay_on_commit(following.pk, following.turn)
