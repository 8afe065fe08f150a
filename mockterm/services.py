"""The site's long-running processes. Each function runs one, until it is told to stop."""

import gc
import logging
import multiprocessing
import os
import resource
import signal
import socket
import sys
import time
from contextlib import suppress
from importlib import import_module

from celery import signals
from django.conf import settings
from django.db import OperationalError, close_old_connections, connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from mockterm.process_names import ARE_NAMED
from mockterm.startup import is_unmigrated

logger = logging.getLogger(__name__)

SECONDS_OF_SILENCE = {"marks": 40, "bulk": 330}  # the scheduler sends each queue a task at least every 15 s
CELERY_MODULES = ("apps.worker", "apps.beat", "concurrency.prefork", "worker.consumer")


def preload() -> None:
    """Imports what the services would each import, so that those forked afterwards share one copy."""
    from mockterm.celery import app

    app.loader.import_default_modules()  # the tasks, and through Django's checks the views
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # to run them again would copy that memory into each fork
    for module in CELERY_MODULES:
        import_module(f"celery.{module}")


def run_web(host: str, port: int, processes: int) -> None:
    # Loaded before Granian forks, so that its processes share the memory and a new one can serve at once.
    import_module("mockterm.wsgi")
    import_module(settings.ROOT_URLCONF)
    multiprocessing.set_start_method("fork", force=True)  # not the default on macOS, or from Python 3.14
    release_database()
    _settle_memory()
    _allow_many_connections()
    Granian(
        "mockterm.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=4,
        blocking_threads_idle_timeout=600,  # a thread takes its database connection with it
        backpressure=4096,  # counts open connections, and each student's browser keeps one
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,  # such as the death of one of its processes
        log_dictconfig={"loggers": {"_granian": {"propagate": True}}},  # to our own log
        process_name="mockterm web" if ARE_NAMED else None,
    ).serve()


def run_worker(queue: str, processes: int, pool: str = "prefork") -> None:
    """Each queue has a worker to itself, so that marks never wait for bulk work."""
    from mockterm.celery import app
    from mockterm.status.heartbeats import Pulse

    _wait_for_migrations()
    if queue == "bulk":
        os.nice(10)  # nor for the processor
    _settle_memory()
    _stop_when_silent(SECONDS_OF_SILENCE[queue])
    signals.task_prerun.connect(_drop_broken_connection)
    signals.task_prerun.connect(Pulse(queue).beat, weak=False)
    # Not through Celery's command line, which loads a whole interactive shell.
    alone = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    name = f"{queue}@{socket.gethostname()}"
    worker = app.Worker(hostname=name, queues=[queue], pool=pool, concurrency=processes, quiet=True, **alone)
    worker.start()
    sys.exit(worker.exitcode)


def run_scheduler() -> None:
    from mockterm.celery import app
    from mockterm.status.heartbeats import Pulse

    _wait_for_migrations()
    signals.after_task_publish.connect(Pulse("scheduler").beat, weak=False)
    app.Beat(quiet=True).run()


def _allow_many_connections() -> None:
    """The usual soft limit of 1,024 open files is less than a large class needs."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(8192, hard)), hard))


def _settle_memory() -> None:
    """What is loaded by now is shared with the forks and lives for ever, so the collector can skip it."""
    gc.freeze()
    gc.set_threshold(20_000)  # a page makes thousands of objects, and almost no cycles


def _stop_when_silent(seconds: int) -> None:
    """Celery can stop taking tasks after it has lost its broker. The supervisor then starts a new worker."""
    signal.alarm(seconds)
    signals.task_received.connect(lambda **_: signal.alarm(seconds), weak=False)


def _drop_broken_connection(**_: object) -> None:
    """Closes a database connection that has failed. Django does so before each request, but not each task."""
    close_old_connections()


def _wait_for_migrations() -> None:
    """The web process migrates. It, and the database too, may have been started later than this one."""
    while True:
        try:
            if not is_unmigrated():
                return
        except OperationalError as error:
            logger.warning("Waiting for the database: %s", error)
        finally:
            release_database()
        time.sleep(1)


def release_database() -> None:
    """A connection must not be carried across a fork."""
    connection.close()
