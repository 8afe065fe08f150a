from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from exams.models import Answer
from exams.sitting.attempts import start_attempt


@pytest.fixture
def token_of(client_of):
    def from_its_page(attempt):
        page = client_of(attempt.enrolment).get(attempt.get_absolute_url()).text
        return BeautifulSoup(page, "html.parser").select_one("#attempt")["data-preview-token"]

    return from_its_page


@pytest.fixture
def post(client, attempt):
    def send(token, action="preview", part="faulty"):
        url = reverse(f"exams:{action}", args=[attempt.pk, 1, part])
        return client.post(url, {"text": "1/3", "token": token, "replaces": 0})

    return send


def test_the_pages_token_allows_previews_and_no_saves(attempt, token_of, post):
    token = token_of(attempt)
    assert "<mfrac>" in post(token).json()["echo"]["html"]
    assert post(token, part="nothing").status_code == 404
    assert post(token, action="save").status_code == 302
    assert not Answer.objects.exists()


def test_no_other_token_does(attempt, member, token_of, post):
    theirs = token_of(start_attempt(member("classmate"), attempt.exam))
    for token in ("", "1:2:3", "é", theirs, "9" + token_of(attempt)):
        assert post(token).status_code == 403


def test_a_token_expires(attempt, token_of, post, monkeypatch):
    monkeypatch.setattr("exams.sitting.previews.TOKEN_LIFE", timedelta(seconds=-1))
    assert post(token_of(attempt)).status_code == 403
