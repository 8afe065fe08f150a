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
from http.client import HTTPException
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from tests.support.left_out import need

MOCKTERM = [sys.executable, "-m", "mockterm"]
# What the tests set for their own process, and a child must not inherit.
SITE_VARIABLES = ("DJANGO_", "MOCKTERM_", "DATABASE_URL", "BROKER_URL")


def environment(**variables):
    return {name: value for name, value in os.environ.items() if not name.startswith(SITE_VARIABLES)} | {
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


def eventually(condition, seconds=90, pause=0.1):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} s"
        time.sleep(pause)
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


class Service:
    """A process that can be stopped, killed and started again. It runs for the length of a `with` block."""

    def __init__(self, command, *, url="", is_ready=lambda: True, **options):
        self.command, self.url, self.is_ready, self.options = list(map(str, command)), url, is_ready, options

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.process = psutil.Popen(self.command, **self.options)
        try:
            eventually(lambda: self.process.poll() is not None or self.is_ready())
            assert self.process.poll() is None, f"{self.command} ended with {self.process.returncode}"
        except BaseException:
            self.stop()
            raise
        return self

    def family(self):
        with suppress(psutil.NoSuchProcess):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def megabytes(self):
        """The family's summed PSS, which counts shared memory once."""
        total = 0
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                total += process.memory_full_info().pss
        return total / 1e6

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(how)
            with suppress(psutil.TimeoutExpired):
                self.process.wait(30)
            self.kill()

    def kill(self):
        """kill -9, of the process and all its descendants."""
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()


def redis():
    program, port = need("redis-server", "redis-server", "valkey-server"), free_port()
    return Service(
        [program, "--bind", "127.0.0.1", "--port", port, "--save", ""],
        url=f"redis://127.0.0.1:{port}/0",
        is_ready=lambda: is_listening(port),
        stdout=subprocess.DEVNULL,
    )


@contextmanager
def postgresql(*options):
    programs, port = Path(need("postgresql", "initdb")).resolve().parent, free_port()
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    quietly = {"user": user, "cwd": "/", "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    ready = [programs / "pg_isready", "--quiet", "--host=127.0.0.1", f"--port={port}", "--username=mockterm"]
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        initdb = [programs / "initdb", "--no-sync", "--auth=trust", "--username=mockterm", "--encoding=UTF8"]
        subprocess.run([*initdb, "--locale=C", folder], check=True, **quietly)
        with Service(
            [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", port, "-k", folder, *options],
            url=f"postgres://mockterm@127.0.0.1:{port}/postgres",
            is_ready=lambda: subprocess.run(ready).returncode == 0,
            **quietly,
        ) as service:
            yield service


def answers_ok(url):
    with suppress(OSError, HTTPException), build_opener(ProxyHandler({})).open(url, timeout=10):
        return True
    return False


@pytest.fixture
def site_variables(transactional_db, settings):
    """The environment of a command that shares the test's database and embedded broker."""
    server = os.environ.get("TEST_DATABASE_URL", "sqlite:///").rpartition("/")[0]
    database = f"{server}/{settings.DATABASES['default']['NAME']}"
    return environment(MOCKTERM_DATA=settings.DATA_DIR, DATABASE_URL=database)


@pytest.fixture
def worker(site_variables):
    """`with worker():` runs `mockterm worker` on the test's site."""
    return lambda *options: running([*MOCKTERM, "worker", *options], env=site_variables)
