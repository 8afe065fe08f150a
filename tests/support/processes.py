"""Real processes: the `mockterm` command, PostgreSQL and Redis."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.left_out import need

MOCKTERM = [sys.executable, "-m", "mockterm"]
SITE_VARIABLES = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "BROKER_URL", "MOCKTERM_DATA")


def environment(**variables):
    return {name: value for name, value in os.environ.items() if name not in SITE_VARIABLES} | {
        name: str(value) for name, value in variables.items()
    }


def mockterm(*arguments, **variables):
    command = [*MOCKTERM, *map(str, arguments)]
    return subprocess.run(command, env=environment(**variables), capture_output=True, text=True, timeout=240)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False


def eventually(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} s"
        time.sleep(0.1)
    return result


@contextmanager
def running(command, stop=signal.SIGINT, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.send_signal(stop)
            try:
                process.wait(30)
            finally:
                process.kill()


@contextmanager
def running_redis(port):
    command = [need("redis-server", "redis-server", "valkey-server"), "--bind", "127.0.0.1", "--port", port]
    with running([*command, "--save", ""], stdout=subprocess.DEVNULL):
        eventually(lambda: is_listening(port))
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def running_postgresql(port):
    programs = Path(need("postgresql", "initdb")).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    quietly = {"user": user, "cwd": "/", "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        initdb = [programs / "initdb", "--no-sync", "--auth=trust", "--username=mockterm", "--encoding=UTF8"]
        subprocess.run([*initdb, "--locale=C", folder], check=True, **quietly)
        with running(
            [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", folder], **quietly
        ):
            ready = [programs / "pg_isready", "--quiet", "--host=127.0.0.1", f"--port={port}"]
            eventually(lambda: subprocess.run(ready).returncode == 0)
            yield f"postgres://mockterm@127.0.0.1:{port}/postgres"


@pytest.fixture
def worker(transactional_db, settings):
    """`with worker():` runs `mockterm worker` on the test's database and embedded broker."""
    database = f"sqlite:///{settings.DATABASES['default']['NAME']}"
    variables = environment(MOCKTERM_DATA=settings.DATA_DIR, DATABASE_URL=database)
    return lambda: running([*MOCKTERM, "worker"], env=variables)
