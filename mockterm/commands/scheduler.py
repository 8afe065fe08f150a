import click

from mockterm.services import run_scheduler
from mockterm.startup import load_django


@click.command()
def scheduler() -> None:
    """Send the periodic sweep, for workers that do not."""
    load_django()
    run_scheduler()
