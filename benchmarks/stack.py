"""A class, a ten-question exam, and the site's real processes on loopback, for the load and fault runs."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import connection
from django.urls import reverse

from benchmarks.proxies import nginx, pgbouncer
from benchmarks.site import add_built_in_questions, client_of, new_course, new_student, scratch_site
from mockterm.startup import prepare_database
from tests.support.processes import MOCKTERM, Service, answers_ok, eventually, free_port, postgresql, redis

if TYPE_CHECKING:
    from courses.models import Course, Enrolment

QUESTIONS = [
    "bayes-tpr-fpr",
    "variance-of-scaled-sum",
    "shrinkage-mse",
    "hoeffding-sample-size",
    "newton-step",
    "markov-bound",
    "gradient-step",
    "inverse-and-solve",
    "joint-table",
    "stationary-point-facts",
]
EXAM = f"title: Load\nminutes: 60\nsections:\n  - questions: [{', '.join(QUESTIONS)}]\n    points: 6\n"


@dataclass
class Stack:
    folder: Path
    port: int
    services: dict[str, Service]  # web, worker, and but for the embedded default PostgreSQL and Redis
    course: "Course"
    students: list[dict[str, str]]  # the cookies of each, signed in

    @property
    def start_path(self) -> str:
        return reverse("exams:start", args=[self.course.pk, "load"])

    @property
    def log(self) -> Path:
        return self.folder / "log.jsonl"


@contextmanager
def running_stack(
    *, embedded: bool, students: int, variants: int, graders: int = 1, cluster: bool = False
) -> Iterator[Stack]:
    """Only the exam's own questions get variants. Django can be pointed at one such stack in a process.

    A `cluster` has two web servers and two workers that share no folder, with nginx and PgBouncer.
    """
    with ExitStack() as exits:
        services, variables, port = {}, {}, free_port()
        if not embedded:
            services = {
                "PostgreSQL": exits.enter_context(postgresql()),
                "Redis": exits.enter_context(redis()),
            }
            variables = {"DATABASE_URL": services["PostgreSQL"].url, "BROKER_URL": services["Redis"].url}
        if cluster:
            services["PgBouncer"] = exits.enter_context(pgbouncer(services["PostgreSQL"].url))
            variables |= {
                "DATABASE_URL": services["PgBouncer"].url,
                "SECRET_KEY": secrets.token_urlsafe(50),
                "MOCKTERM_PROXIES": "1",
            }
        folder = exits.enter_context(scratch_site(**variables))
        exits.callback(connection.close)
        _stock_the_bank(variants)
        course, _ = new_course()
        course.exams.create(slug="load", source=EXAM)
        signed_in = [cookies_of(new_student(course)) for _ in range(students)]
        stack = Stack(folder, port, services, course, signed_in)

        log = exits.enter_context(stack.log.open("a"))

        def start(name: str, *arguments: object, **options: Any) -> None:
            variables = os.environ | {"MOCKTERM_LOG_FORMAT": "json"}
            if cluster:
                own = exits.enter_context(TemporaryDirectory())
                variables |= {"MOCKTERM_DATA": own, "TMPDIR": own}
            service = Service([*MOCKTERM, *arguments], stdout=log, stderr=log, env=variables, **options)
            services[name] = exits.enter_context(service)

        web_ports = {"": free_port(), "second ": free_port()} if cluster else {"": port}
        for which, web_port in web_ports.items():
            is_ready = partial(answers_ok, f"http://127.0.0.1:{web_port}/ready/")
            start(f"{which}web", "serve", "--port", web_port, is_ready=is_ready)
            start(f"{which}worker", "worker", "--processes", graders)
        if cluster:
            services["nginx"] = exits.enter_context(nginx(port, list(web_ports.values())))
        eventually(_workers_are_running)
        yield stack


def sample_answers() -> dict[str, list[str]]:
    """By `position/part`, the key of each variant. For one student most are wrong: slower to mark."""
    from questions.models import Variant

    answers: dict[str, list[str]] = {}
    for position, slug in enumerate(QUESTIONS, start=1):
        for variant in Variant.objects.filter(version__question__slug=slug):
            for name, key in variant.content.keys.items():
                answers.setdefault(f"{position}/{name}", []).append(key.reference)
    return answers


def cookies_of(enrolment: "Enrolment") -> dict[str, str]:
    """Those of a browser in which this person is signed in."""
    session = client_of(enrolment).cookies[settings.SESSION_COOKIE_NAME]
    return {session.key: session.value, settings.CSRF_COOKIE_NAME: secrets.token_hex(16)}


def _stock_the_bank(variants: int) -> None:
    from questions.models import Question

    add_built_in_questions(QUESTIONS, variants)
    prepare_database()
    Question.objects.exclude(slug__in=QUESTIONS).update(is_withdrawn=True)


def _workers_are_running() -> bool:
    from mockterm.status.heartbeats import service_states

    return all(state.is_running for state in service_states())
