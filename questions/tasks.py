from celery import shared_task

from questions.pool_chain import claim_link, next_link, notice_stall
from questions.pools import drawable_versions, fill_neediest_pool


@shared_task(name="questions.tasks.fill_pools")
def fill_pools(link: int | None = None) -> None:
    """Goes to the back of the queue after each batch, so that other bulk work gets its turn.

    Sent with no link, it starts the chain, or joins the one that is running.
    """
    if link is None:
        fill_pools.delay_on_commit(next_link())
    elif claim_link(link) and fill_neediest_pool():
        fill_pools.delay_on_commit(link + 1)


def resume_stalled_pools() -> None:
    """For when a message was lost, a worker was killed, or a setback is due to be tried again."""
    if drawable_versions().exists() and notice_stall():
        fill_pools.delay_on_commit()
