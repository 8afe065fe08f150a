from celery import shared_task

from mockterm.demo.simulation import simulate_a_batch


@shared_task(name="mockterm.demo.tasks.simulate_class")
def simulate_class() -> None:
    """Simulates one batch and queues itself again, so that the pools it needs can fill meanwhile."""
    if simulate_a_batch():
        simulate_class.apply_async(countdown=0.5)
