"""The site's long-running processes. Each function runs one, until it is told to stop."""

import os
import time

from granian import Granian
from granian.constants import Interfaces

from mockterm.startup import is_unmigrated


def run_web(host: str, port: int, processes: int) -> None:
    Granian(
        "mockterm.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=4,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_enabled=False,
        process_name="mockterm web",
    ).serve()


def run_worker(queue: str, processes: int) -> None:
    """Each queue has a worker to itself, so that marks never wait for bulk work."""
    from mockterm.celery import app

    _wait_for_migrations()
    if queue == "bulk":
        os.nice(10)  # nor for the processor
    options = [f"--queues={queue}", f"--concurrency={processes}", f"--hostname={queue}@%h"]
    app.worker_main(
        ["--quiet", "worker", *options, "--without-gossip", "--without-mingle", "--without-heartbeat"]
    )


def run_scheduler() -> None:
    from mockterm.celery import app

    _wait_for_migrations()
    app.start(["--quiet", "beat"])


def _wait_for_migrations() -> None:
    """The web process migrates, and it may have been started later than this one."""
    while is_unmigrated():
        time.sleep(1)
    release_database()


def release_database() -> None:
    """A connection must not be carried across a fork."""
    from django.db import connection

    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
