import time

from celery import shared_task

from review.regrades.batches import first_in_line, holds_up_an_author, run_batch, waits_for_another

LONG_BATCH_SECONDS = 3
LONGEST_REST_SECONDS = 15  # before the sweep would take it for stalled


@shared_task(name="review.tasks.regrade")
def regrade(regrade_id: int, turn: int) -> None:
    """Goes to the back of the queue after each batch, so that other bulk work gets its turn.

    A course's regrades run one after another, so that it holds one place in the queue however many it has.
    """
    if waits_for_another(regrade_id):
        return
    started = time.monotonic()
    if run_batch(regrade_id, turn):
        _send_next_batch(regrade_id, turn + 1, took=time.monotonic() - started)
    elif (following := first_in_line(regrade_id)) and following.pk != regrade_id:
        regrade.delay_on_commit(following.pk, following.turn)


def _send_next_batch(regrade_id: int, turn: int, *, took: float) -> None:
    """After a long batch it rests for as long, and for longer while another course is publishing."""
    if took > LONG_BATCH_SECONDS:
        rest = LONGEST_REST_SECONDS if holds_up_an_author(regrade_id) else min(took, LONGEST_REST_SECONDS)
        regrade.apply_async((regrade_id, turn), countdown=rest)
    else:
        regrade.delay_on_commit(regrade_id, turn)
