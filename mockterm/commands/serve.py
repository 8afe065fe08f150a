import os
from functools import partial

import click

from mockterm.services import run_web
from mockterm.startup import collect_static_files, load_django, prepare_database, require_free_port
from mockterm.supervisor import Supervisor


@click.command()
@click.option("--host", default="127.0.0.1", envvar="MOCKTERM_HOST", show_default=True, show_envvar=True)
@click.option(
    "--port", type=click.IntRange(1, 65535), default=8000, envvar="PORT", show_default=True, show_envvar=True
)
@click.option("--processes", type=click.IntRange(1), default=2, envvar="WEB_CONCURRENCY", show_default=True)
def serve(host: str, port: int, processes: int) -> None:
    """Migrate the database and serve the real site."""
    if not os.environ.get("MOCKTERM_URL"):
        if host not in ("127.0.0.1", "::1", "localhost"):
            raise click.ClickException(
                "Set MOCKTERM_URL to the address that people will open, such as https://exams.example.edu."
            )
        os.environ["MOCKTERM_URL"] = f"http://localhost:{port}"
    require_free_port(host, port)
    load_django()
    prepare_database()
    collect_static_files()
    click.echo(f"Serving {os.environ['MOCKTERM_URL']} on {host}:{port}")
    # Granian replaces a process that dies, but gives up if the new one dies within seconds.
    with Supervisor() as supervisor:
        supervisor.start("web server", partial(run_web, host, port, processes))
        supervisor.watch()
