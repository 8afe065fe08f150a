from functools import partial

import click

from mockterm.services import preload, run_scheduler, run_worker
from mockterm.startup import load_django
from mockterm.supervisor import Supervisor


@click.command()
@click.option(
    "--processes", type=click.IntRange(1), default=2, show_default=True, help="For grading attempts."
)
@click.option(
    "--scheduler/--no-scheduler", default=True, help="Run the scheduler too. A second one does no harm."
)
def worker(processes: int, scheduler: bool) -> None:
    """Grade attempts and draw variants, with Celery."""
    load_django()
    preload()
    with Supervisor() as supervisor:
        supervisor.start("marks worker", partial(run_worker, "marks", processes))
        supervisor.start("bulk worker", partial(run_worker, "bulk", 1))
        if scheduler:
            supervisor.start("scheduler", run_scheduler)
        supervisor.watch()
