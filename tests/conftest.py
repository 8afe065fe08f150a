import gc
import os
from collections import defaultdict
from pathlib import Path

import pytest
from django.test import Client
from django.utils import timezone

from courses.enrolment import enrol
from courses.models import Course, Role, User
from exams.sitting.attempts import start_attempt
from questions import preview_turns
from tests.support.bank import QUESTIONS, QUIZ, add_question

pytest_plugins = ["tests.support.left_out", "tests.support.browser", "tests.support.processes"]

BANK = Path(__file__).parent / "questions" / "bank"
TIME_LIMITS = (
    "questions.pools.BATCH_SECONDS",
    "questions.previews.RENDER_SECONDS",
    "review.progress.refresh.BATCH_SECONDS",
    "review.regrades.new_marks.BATCH_SECONDS",
    "review.regrades.replay.BATCH_SECONDS",
    "review.tasks.LONG_BATCH_SECONDS",
)

# Playwright keeps an event loop running, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
        if {"browser", "live_server", "site_variables"} & set(item.fixturenames) or BANK in item.path.parents:
            item.add_marker("slow")


def pytest_collection_finish():
    """As the site's processes do. Else a full collection takes much of the time that a draw is allowed."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A busy machine cuts no batch or table short. A test of one of these limits sets it itself."""
    for limit in TIME_LIMITS:
        monkeypatch.setattr(limit, 60)


@pytest.fixture
def stopped_clock(monkeypatch):
    """For a test that a few seconds, or the stroke of midnight, would otherwise change."""
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


@pytest.fixture(autouse=True)
def fresh_lanes(monkeypatch):
    """A preview that a busy machine made slow would count against the next test's course of that id."""
    monkeypatch.setattr(preview_turns, "_lanes", defaultdict(preview_turns.Lane))


@pytest.fixture
def course(db):
    return Course.objects.create(title="Machine Learning")


@pytest.fixture
def member(course):
    """Enrols a new account in the course, or in another."""

    def make(name, role=Role.STUDENT, course=course):
        return enrol(
            User.objects.create_user(f"{name}@example.edu", "correct horse", name=name), course, role
        )

    return make


@pytest.fixture
def student(member):
    return member("student")


@pytest.fixture
def ta(member):
    return member("ta", Role.TA)


@pytest.fixture
def instructor(member):
    return member("instructor", Role.INSTRUCTOR)


@pytest.fixture
def outsider(member):
    """An instructor, but of another course."""
    return member("outsider", Role.INSTRUCTOR, Course.objects.create(title="Another course"))


@pytest.fixture
def client_of():
    def signed_in(enrolment):
        client = Client()
        client.force_login(enrolment.user)
        return client

    return signed_in


@pytest.fixture
def exam(course):
    """Ten minutes on the three questions of tests/support/questions, at 12 points each."""
    for slug, source in QUESTIONS.items():
        add_question(slug, source)
    return course.exams.create(slug="quiz", source=QUIZ)


@pytest.fixture
def attempt(student, exam):
    return start_attempt(student, exam)
