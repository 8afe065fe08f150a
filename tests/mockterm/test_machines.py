"""What differs on other systems and on a full disk, as far as this machine can pretend to be them."""

import resource
import subprocess
import sys
import zoneinfo
from contextlib import contextmanager

import psutil
import pytest
from django.core.cache import caches
from django.db import connection

from courses.models import Course
from mockterm import startup
from mockterm.status import readiness
from tests.support.processes import MOCKTERM, Service, answers_ok, environment, eventually, free_port

# A Mac, where setproctitle crashes a fork, with Python's start method there. No database or file is prepared.
SERVE_AS_ON_A_MAC = """
import multiprocessing, sys
from unittest import mock
multiprocessing.set_start_method("spawn")
with mock.patch("sys.platform", "darwin"):
    from mockterm.cli import main
main.get_command(None, "serve")
mock.patch("mockterm.commands.serve.prepare_database").start()
mock.patch("mockterm.commands.serve.collect_static_files").start()
main(["serve"])
"""


def test_a_server_forks_without_setproctitle_and_leaves_nothing_behind_when_killed(tmp_path):
    (tmp_path / "setproctitle.py").write_text("import os; os.abort()")
    port = free_port()
    variables = environment(MOCKTERM_DATA=tmp_path, PORT=port, PYTHONPATH=tmp_path)
    with Service([sys.executable, "-c", SERVE_AS_ON_A_MAC], env=variables) as server:
        eventually(
            lambda: server.process.poll() is not None or answers_ok(f"http://127.0.0.1:{port}/health/")
        )
        eventually(lambda: len(server.family()) != 3)
        family = server.family()
        assert [each.cmdline() for each in family] == [server.command] * 4  # none was spawned, or renamed
        server.process.kill()
        eventually(
            lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in family)
        )
        startup.require_free_port("127.0.0.1", port)


def test_an_old_time_zone_works_on_a_system_that_lacks_it():
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    try:
        assert Course(time_zone="US/Eastern").zone.key == "US/Eastern"
    finally:
        zoneinfo.reset_tzpath()


@pytest.mark.parametrize(("room", "cause"), [(0, "Cannot write"), (20_000, "Cannot use the database")])
def test_starting_on_a_full_disk_gets_one_line(tmp_path, room, cause):
    result = subprocess.run(
        [*MOCKTERM, "serve"],
        env=environment(MOCKTERM_DATA=tmp_path, PORT=free_port(), PYTHONDONTWRITEBYTECODE=1),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    assert cause in result.stderr


def test_a_static_file_that_was_cut_short_is_not_kept(settings, tmp_path):
    settings.STATIC_ROOT = tmp_path / "static"
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000, usual[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            startup.collect_static_files()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert not settings.STATIC_ROOT.exists()


@contextmanager
def refusing_writes():
    setting = "PRAGMA query_only" if connection.vendor == "sqlite" else "SET default_transaction_read_only"
    with connection.cursor() as cursor:
        cursor.execute(f"{setting} = on")
        try:
            yield
        finally:
            cursor.execute(f"{setting} = off")


def test_a_site_that_cannot_save_is_not_ready(transactional_db, client):
    caches["process"].clear()
    with refusing_writes():
        refused = client.get("/ready/")
    assert (refused.status_code, client.get("/ready/").status_code) == (503, 200)


def test_a_nearly_full_disk_matters_only_to_sqlite(db, client, monkeypatch):
    monkeypatch.setattr(readiness, "LEAST_FREE_BYTES", 10**18)
    assert (
        client.get("/ready/").text
        == {"sqlite": "The database's disk is full.", "postgresql": "ok"}[connection.vendor]
    )
