"""A scratch site for benchmarks. Import models only inside `scratch_site`, which loads Django."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from django.core.management import call_command
from django.test import Client

from mockterm.startup import collect_static_files, load_django

if TYPE_CHECKING:
    from courses.models import Course, Enrolment, User


@contextmanager
def scratch_site(**variables: str) -> Iterator[Path]:
    """An empty site with the production settings, in a folder that is deleted afterwards.

    Child processes inherit it. `variables` join the environment, such as a DATABASE_URL.
    """
    with tempfile.TemporaryDirectory(prefix="mockterm-bench-") as folder:
        for name in ("DATABASE_URL", "BROKER_URL", "EMAIL_URL", "MOCKTERM_URL"):  # never touch a real site
            os.environ.pop(name, None)
        os.environ.update(MOCKTERM_DATA=folder, DJANGO_SETTINGS_MODULE="mockterm.settings", **variables)
        os.environ["MOCKTERM_LOG_FORMAT"] = "text"  # which logs no requests
        load_django()
        call_command("migrate", verbosity=0)
        collect_static_files()
        yield Path(folder)


def add_built_in_questions(slugs: Iterable[str], variants: int) -> None:
    """Publishes these questions of the bank, each with a pool that a worker will not add to."""
    from questions.checking.report import check_question
    from questions.format.files import BUILT_IN_BANK, question_files, read_source
    from questions.pools import store_variants
    from questions.versions import publish

    paths = {path.stem: path for path in question_files(BUILT_IN_BANK)}
    versions = [publish(None, slug, read_source(paths[slug]), trusted=True) for slug in slugs]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        reports = pool.map(lambda version: check_question(version.source, variants, trusted=True), versions)
        for version, report in zip(versions, reports, strict=True):
            store_variants(version, report.variants, exhausted=True)


def new_course() -> tuple["Course", "Enrolment"]:
    """A course with the built-in exams, and its instructor."""
    from exams.definition.catalogue import create_course

    course = create_course("Benchmark", _new_user("Instructor"), publish=True)
    return course, course.enrolments.get()


def new_student(course: "Course") -> "Enrolment":
    from courses.enrolment import enrol

    return enrol(_new_user("Simulated student"), course)


def _new_user(name: str) -> "User":
    from courses.models import User

    return User.objects.create_user(f"{uuid4().hex}@bench.invalid", name=name)


def client_of(enrolment: "Enrolment") -> Client:
    """Opens pages as this person, through all the middleware but with no server."""
    client = Client(SERVER_NAME="localhost")
    client.force_login(enrolment.user)
    return client
