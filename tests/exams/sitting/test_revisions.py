import json

import pytest
from django.urls import reverse

from exams.models import Attempt
from tests.support.bank import answer, set_deadline


@pytest.fixture
def submit(attempt, student, client_of):
    """Submits an attempt whose first answer has two revisions."""
    answer(attempt, faulty="937")
    answer(attempt, faulty="12")
    return lambda **fields: client_of(student).post(reverse("exams:submit", args=[attempt.pk]), fields)


@pytest.mark.parametrize("shown", [{"1/faulty": 1}, {"1/faulty": 0}, {}])
def test_a_page_that_shows_an_older_answer_cannot_submit(submit, shown):
    reply = submit(revisions=json.dumps(shown))
    assert (reply.status_code, reply.json()["stale"]) == (409, True)
    assert Attempt.objects.get().is_open


@pytest.mark.parametrize("fields", [{"revisions": '{"1/faulty": 2}'}, {}])
def test_a_page_that_shows_the_latest_or_names_no_revisions_submits(submit, fields):
    assert not submit(**fields).json()["clock"]["open"]
    assert not submit(revisions="{}").json()["clock"]["open"]


def test_time_runs_out_whatever_the_page_shows(submit, attempt):
    set_deadline(attempt, -1)
    assert not submit(revisions="{}", onlyIfTimeIsUp="true").json()["clock"]["open"]


@pytest.mark.parametrize("sent", ["", "[1]", '{"1/faulty": "2"}'])
def test_malformed_revisions_are_refused(submit, sent):
    assert "`revisions` must be JSON" in submit(revisions=sent).json()["refused"]
    assert Attempt.objects.get().is_open
