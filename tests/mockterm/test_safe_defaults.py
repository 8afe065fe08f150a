import stat
import subprocess
import sys
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from courses.limits import BATCH
from courses.models import User
from exams.sitting.previews import preview_token
from mockterm.configuration import checked_secret, site_url
from tests.support.bank import item_with
from tests.support.processes import environment


def sign_in(client, address, password, **headers):
    client.logout()
    return client.post(reverse("account_login"), {"login": address, "password": password}, **headers)


def test_djangos_deployment_check_is_clean_and_the_secret_is_private(tmp_path, settings):
    check = [sys.executable, settings.BASE_DIR / "manage.py", "check", "--deploy", "--fail-level=WARNING"]
    output = subprocess.check_output(check, env=environment(MOCKTERM_DATA=tmp_path), text=True)
    assert "no issues (2 silenced)" in output  # HSTS is for our own host only
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600
    assert (tmp_path / "secret-key").read_text() != settings.SECRET_KEY


@pytest.mark.parametrize("secret", ["change-me", "x" * 60])
def test_a_weak_secret_is_refused(secret):
    with pytest.raises(ImproperlyConfigured, match="SECRET_KEY"):
        checked_secret(secret)


@pytest.mark.parametrize("url", ["exams.example.edu", "https://example.edu/exams", "https://"])
def test_an_address_that_cannot_work_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="MOCKTERM_URL"):
        site_url(url)


def test_the_site_does_not_face_a_network_without_knowing_its_address(command, monkeypatch):
    monkeypatch.delenv("MOCKTERM_URL")
    assert "Set MOCKTERM_URL" in command("serve", "--host", "0.0.0.0").output


def test_guessing_locks_one_account_and_not_the_lecture_hall(client, student, member):
    for _ in range(10):
        sign_in(client, "student@example.edu", "a guess")
    assert "Too many" in sign_in(client, "student@example.edu", "correct horse").text
    for number in range(35):  # allauth's own default stops at 30
        assert sign_in(client, member(f"n{number}").email, "correct horse").status_code == 302


def test_a_limit_is_counted_where_every_process_sees_it(client, student):
    for _ in range(10):
        sign_in(client, "student@example.edu", "a guess")
    caches["process"].clear()
    assert "Too many" in sign_in(client, "student@example.edu", "correct horse").text
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM mockterm_cache")
    assert sign_in(client, "student@example.edu", "correct horse").status_code == 302


def test_behind_a_proxy_the_limit_is_on_the_address_that_the_proxy_saw(client, db, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT, settings.ACCOUNT_RATE_LIMITS = 1, {"login": "1/m/ip"}
    chains = ["192.0.2.1", "192.0.2.2", "192.0.2.99, 192.0.2.1"]
    replies = [sign_in(client, "a@example.edu", "x", HTTP_X_FORWARDED_FOR=chain) for chain in chains]
    assert [reply.status_code for reply in replies] == [200, 200, 429]


def test_too_many_previews_are_refused_while_saves_go_on(client_of, attempt, settings):
    settings.ACCOUNT_RATE_LIMITS = {"batch_of_previews": "1/m/key"}
    caches["process"].clear()
    client, part = client_of(attempt.enrolment), [attempt.pk, item_with(attempt, "faulty").position, "faulty"]
    fields = {"text": "1", "token": preview_token(attempt)}
    replies = [client.post(reverse("exams:preview", args=part), fields) for _ in range(2 * BATCH + 1)]
    caches["process"].clear()
    assert [reply.status_code for reply in replies] == [200] * 2 * BATCH + [429]
    assert client.post(reverse("exams:save", args=part), {"text": "1", "replaces": 0}).status_code == 200


def test_a_session_ends_when_it_expires_or_its_account_is_turned_off(client_of, student, ta):
    expiring, turned_off = client_of(student), client_of(ta)
    for seconds, status in [(60, 200), (-1, 302)]:
        sessions = Session.objects.filter(pk=expiring.session.session_key)
        sessions.update(expire_date=timezone.now() + timedelta(seconds=seconds))
        assert expiring.get(reverse("account")).status_code == status
    User.objects.update(is_active=False)
    assert turned_off.get(reverse("account")).status_code == 302
