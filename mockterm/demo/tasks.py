from celery import shared_task

from mockterm.demo.simulation import simulate_a_batch


@shared_task(name="mockterm.demo.tasks.simulate_class", queue="bulk")
def simulate_class() -> None:
    """Steps aside after each batch, for the pools that it may be waiting on."""
    if simulate_a_batch():
        simulate_class.apply_async(countdown=0.5)
