from celery import shared_task

from questions.pools import fill_neediest_pool


@shared_task(name="questions.tasks.fill_pools")
def fill_pools() -> None:
    """Goes to the back of the queue after each batch, so that other bulk work gets its turn."""
    if fill_neediest_pool():
        fill_pools.delay_on_commit()
