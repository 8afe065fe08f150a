"""docker-compose.yml, and its commands on real PostgreSQL and Redis. No container is run."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest
import yaml
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.urls import reverse

from tests.support.bank import item_with, keys_of
from tests.support.left_out import need
from tests.support.mail import mail_server
from tests.support.processes import (
    Service,
    answers_ok,
    environment,
    eventually,
    free_port,
    mockterm,
    postgresql,
    redis,
)
from tests.support.visitor import Visitor

COMPOSE_FILE = Path(__file__).parents[2] / "docker-compose.yml"
SITE = "https://exams.example.edu"
FROM_PROXY = {"Host": "exams.example.edu", "Origin": SITE, "X-Forwarded-Proto": "https"}


def compose_config(**variables):
    program = need("docker-compose", "docker-compose")
    command = [program, "--file", COMPOSE_FILE, "config"]
    return subprocess.run(command, env=environment(**variables), capture_output=True, text=True)


def test_compose_publishes_only_the_web_port_and_runs_nothing_as_root():
    services = yaml.safe_load(compose_config(MOCKTERM_URL=SITE, POSTGRES_PASSWORD="p").stdout)["services"]
    assert set(services) == {"web", "worker", "scheduler", "postgres", "redis"}
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert "127.0.0.1" in str(services["web"]["ports"])
    assert "\nUSER mockterm\n" in COMPOSE_FILE.with_name("Dockerfile").read_text()
    for service in services.values():
        assert service["healthcheck"]["test"]
        assert "build" in service or service["user"] != "root"


def test_compose_refuses_to_start_without_a_password():
    result = compose_config(MOCKTERM_URL=SITE, POSTGRES_PASSWORD="")
    assert result.returncode != 0
    assert "Set POSTGRES_PASSWORD" in result.stderr


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_the_compose_commands_serve_an_exam_behind_a_proxy_and_outlast_redis(attempt, command, tmp_path):
    port, services = free_port(), yaml.safe_load(COMPOSE_FILE.read_text())["services"]
    user, smtp = attempt.enrolment.user, mail_server()
    user.password = PBKDF2PasswordHasher().encode("correct horse", "salt", iterations=1)
    user.save()
    command("backup", tmp_path / "backup")

    with postgresql() as database, redis() as broker, ExitStack() as stack:
        site = {"DATABASE_URL": database.url, "BROKER_URL": broker.url, "MOCKTERM_DATA": tmp_path}
        site |= {"MOCKTERM_URL": SITE, "PORT": port, "EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}"}
        smtp.start()
        stack.callback(smtp.stop)
        log = stack.enter_context((tmp_path / "log").open("w"))

        def start(name):
            arguments = [sys.executable, "-m", *services[name]["command"]]
            stack.enter_context(Service(arguments, env=environment(**site), stderr=log))

        assert mockterm("restore", tmp_path / "backup", **site).returncode == 0
        broker.stop()
        start("web")
        eventually(lambda: answers_ok(f"http://127.0.0.1:{port}/ready/"))
        assert Visitor(port, headers={"Host": "exams.example.edu"}).ask("/").headers["Location"] == f"{SITE}/"

        student = Visitor(port, headers=FROM_PROXY)
        assert (
            student.ask(reverse("account_login")).headers["Strict-Transport-Security"] == "max-age=15552000"
        )
        student.ask(reverse("account_reset_password"), {"email": user.email})
        assert f"{SITE}/accounts/password/reset/" in smtp.handler[0].get_content()
        signed_in = student.ask(reverse("account_login"), {"login": user.email, "password": "correct horse"})
        assert all("Secure" in cookie for cookie in signed_in.headers.get_all("Set-Cookie"))
        save = reverse("exams:save", args=[attempt.pk, item_with(attempt, "faulty").position, "faulty"])
        assert student.ask(save, {"text": keys_of(attempt)["faulty"], "replaces": 0}).json()["revision"] == 1
        assert student.ask(reverse("exams:submit", args=[attempt.pk]), {}).status == 200

        with psycopg.connect(database.url) as sql:  # to spare the test a wait, and the drawing of the bank
            sql.execute("UPDATE exams_attempt SET state_since = state_since - interval '1 minute'")
            sql.execute("UPDATE questions_question SET is_withdrawn = true")
        broker.start()
        start("worker")
        start("scheduler")
        eventually(lambda: student.ask(reverse("account_data")).json()["exams.Attempt"][0]["earned"])
        assert float(student.ask(reverse("account_data")).json()["exams.Attempt"][0]["earned"]) > 0
        for name in ("worker", "scheduler"):
            check = services[name]["healthcheck"]["test"][2:]
            eventually(lambda check=check: mockterm(*check, **site).returncode == 0)

        database.stop()
        database.start()
        assert {student.ask(reverse("account")).status for _ in range(12)} == {200}  # on dead connections

        database.stop()
        assert (student.ask("/health/").status, student.ask("/ready/").status) == (200, 503)

    lines = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines() if line.startswith("{")]
    assert any(line.get("view") == "exams:save" for line in lines)
    assert "correct horse" not in str(lines)
