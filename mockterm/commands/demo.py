import os
import time
import warnings
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import click

from mockterm.services import preload, run_scheduler, run_web, run_worker
from mockterm.startup import (
    collect_static_files,
    explaining_database_errors,
    load_django,
    prepare_database,
    require_free_port,
)
from mockterm.supervisor import Supervisor

LOOPBACK = "127.0.0.1"
POOL = "solo"  # a process fewer for each worker, at the cost of Celery's time limits


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--data", type=click.Path(path_type=Path), default="data/demo", show_default=True)
@click.option(
    "--trust-edits", is_flag=True, help="Run questions edited in the browser even where there is no sandbox."
)
def demo(port: int, data: Path, trust_edits: bool) -> None:
    """Run a sample course on this machine."""
    require_free_port(LOOPBACK, port)
    link = f"http://{LOOPBACK}:{port}"
    for name in ("DATABASE_URL", "BROKER_URL", "EMAIL_URL"):  # sample accounts must never land in a real site
        os.environ.pop(name, None)
    os.environ.update(
        DJANGO_SETTINGS_MODULE="mockterm.demo.settings",
        MOCKTERM_DATA=str(data),
        MOCKTERM_URL=link,
        MOCKTERM_LOG_FORMAT="text",
        MOCKTERM_TRUST_EDITS=str(trust_edits),
    )
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

    with Supervisor() as supervisor:
        load_django()
        from mockterm.demo.sample import create_sample_course
        from mockterm.demo.tasks import simulate_class

        prepare_database()
        with explaining_database_errors():
            create_sample_course()
        simulate_class.delay_on_commit()
        collect_static_files()
        preload()
        supervisor.start("web server", partial(run_web, LOOPBACK, port, 1))
        supervisor.start("bulk worker", partial(run_worker, "bulk", 1, POOL))
        _wait_for_first_page(port)
        click.echo(f"Mockterm is running at {link}/\nIts data is in {data}. Ctrl-C stops it.")
        supervisor.start("marks worker", partial(run_worker, "marks", 1, POOL))
        supervisor.start("scheduler", run_scheduler)
        supervisor.watch()


def _wait_for_first_page(port: int) -> None:
    for _ in range(600):
        connection = HTTPConnection(LOOPBACK, port, timeout=60)
        try:
            connection.request("GET", "/demo/")
            connection.getresponse().read()
            return
        except OSError:
            time.sleep(0.05)
        finally:
            connection.close()
    raise click.ClickException("The web server did not start.")
