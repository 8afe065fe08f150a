import json

import pytest
from celery import shared_task
from django.urls import include, path, reverse

from mockterm.logs import JsonFormatter
from tests.support.bank import item_with

TYPED = "0.31415"


def crash(request, token):
    return int(request.POST["text"])


@shared_task
def crash_on(text):
    int(text)


urlpatterns = [path("crash/<token>/", crash, name="crash"), path("", include("mockterm.urls"))]


@pytest.fixture
def log(caplog):
    caplog.set_level("INFO", "mockterm.requests")
    caplog.handler.setFormatter(JsonFormatter())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def test_a_request_is_one_line_without_its_answer(log, client_of, attempt):
    url = reverse("exams:save", args=[attempt.pk, item_with(attempt, "faulty").position, "faulty"])
    client_of(attempt.enrolment).post(url, {"text": TYPED, "replaces": 0})
    line = log()[-1]
    assert (line["view"], line["status"], line["user"]) == ("exams:save", 200, attempt.enrolment.user_id)
    assert TYPED not in str(log())


@pytest.mark.urls(__name__)
def test_a_crash_is_logged_by_type_and_stack_without_its_data(log, client):
    client.raise_request_exception = False
    client.post("/crash/secret-token/?code=secret-code", {"text": TYPED})
    assert log()[0]["error"] == "ValueError"
    assert log()[0]["stack"][-1].endswith("in crash")
    assert TYPED not in str(log())
    assert "secret-" not in str(log())


def test_so_is_a_tasks(log):
    crash_on.apply([TYPED])
    assert log()[0]["error"] == "ValueError"
    assert TYPED not in str(log())
