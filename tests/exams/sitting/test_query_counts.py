"""What a whole class asks for at once. Two queries of most are Django's, for the session and the user."""

import pytest
from django.core.cache import caches
from django.urls import reverse

from exams import tasks
from exams.sitting.attempts import close_attempt
from exams.sitting.previews import preview_token
from tests.support.bank import answer, keys_of, sit
from tests.support.exams import set_terms, url_of


@pytest.fixture
def owner(student, client_of):
    return client_of(student)


def address(name, attempt, *more):
    return reverse(f"exams:{name}", args=[attempt.pk, *more])


@pytest.mark.parametrize(("name", "count"), [("attempt", 5), ("clock", 3)])
def test_sitting(attempt, owner, django_assert_num_queries, name, count):
    answer(attempt, **keys_of(attempt))
    with django_assert_num_queries(count):
        assert owner.get(address(name, attempt)).status_code == 200


def test_saving(attempt, owner, django_assert_num_queries):
    with django_assert_num_queries(4):
        reply = owner.post(address("save", attempt, 1, "faulty"), {"text": "1", "replaces": 0})
    assert reply.json()["revision"] == 1


def test_previews_after_the_first(attempt, owner, django_assert_num_queries):
    caches["process"].clear()
    url, fields = address("preview", attempt, 1, "faulty"), {"text": "1", "token": preview_token(attempt)}
    owner.post(url, fields)
    with django_assert_num_queries(0):
        assert owner.post(url, fields).json()["echo"]["status"] == "read"


def test_starting(exam, owner, django_assert_num_queries):
    with django_assert_num_queries(18):  # four are savepoints, which only a test counts
        assert "/attempts/" in owner.post(url_of("start", exam)).url


def test_submitting_and_waiting(attempt, owner, django_assert_num_queries):
    with django_assert_num_queries(8):
        assert not owner.post(address("submit", attempt)).json()["clock"]["open"]
    for name in ("clock", "progress"):
        with django_assert_num_queries(4):
            assert owner.get(address(name, attempt)).status_code == 200


def test_grading(attempt, django_assert_num_queries):
    answer(attempt, **keys_of(attempt))
    close_attempt(attempt.pk)
    with django_assert_num_queries(9):  # the last asks whether a gradebook is owed the score
        tasks.grade(attempt.pk)


def test_the_marked_paper_after_a_common_deadline(attempt, owner, django_assert_num_queries):
    sit(attempt, **keys_of(attempt))
    set_terms(attempt.exam, closes=-1)
    with django_assert_num_queries(12):
        assert "Worked solution" in owner.get(address("result", attempt)).text
