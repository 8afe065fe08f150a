import dataclasses
import gzip
import io
import json
import socket

import pytest
import requests
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.sessions.models import Session
from django.urls import reverse
from oidc_provider_mock import run_server_in_thread

from courses.models import User
from mockterm.accounts.sso import trips
from mockterm.backups import write_backup
from tests.support.campus_provider import Person, configuration, query_of
from tests.support.processes import free_port

pytestmark = pytest.mark.usefixtures("sso")


def test_a_newcomer_is_asked_first_and_known_afterwards_whatever_their_address():
    ana = Person()
    assert "Used Mockterm before?" in ana.travel(next="/help/").text
    assert not User.objects.exists()
    assert ana.post(reverse("sso:welcome"), {"name": "Ana Example"}).url == "/help/"
    assert (ana.user.name, ana.user.email) == ("Ana Example", "ana@example.edu")
    assert not ana.user.has_usable_password()
    later = Person(email="married@example.edu")
    assert later.travel(next="https://elsewhere.example/").redirect_chain[0][0] == "/"
    assert later.user == User.objects.get()
    assert "married@example.edu" in later.get(reverse("account")).text


def test_two_browsers_make_one_account():
    first, second = Person(), Person()
    second.travel()
    first.register()
    assert "has just been given" in second.post(reverse("sso:welcome"), {"name": "Ana"}).text
    assert first.post(reverse("sso:welcome"), {"name": "Ana"}).url == "/"
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("claims", "name", "email"),
    [
        ({"name": None, "given_name": "Ana", "family_name": "Ex", "email": "A@B.edu"}, "Ana Ex", "a@b.edu"),
        ({"name": "<b>\0" + "n" * 200, "email": "not an address"}, "<b>" + "n" * 147, None),
        ({"name": None, "email": None}, "", None),
        ({"email_verified": False}, "Ana", None),
    ],
)
def test_odd_details_are_tidied(claims, name, email):
    ana = Person(**claims)
    page = ana.travel()
    assert page.context["form"].initial["name"] == name
    assert "<b>" not in page.text
    ana.post(reverse("sso:welcome"), {"name": "Ana"})
    assert ana.user.email == email


def test_the_same_subject_at_another_issuer_is_a_stranger(settings, issuer):
    ana, half_way = Person(), Person("bo")
    ana.register()
    half_way.travel()
    settings.SSO = configuration(issuer.replace("127.0.0.1", "localhost"))
    namesake = Person()
    assert "Used Mockterm before?" in namesake.travel().text
    assert namesake.user is None
    assert half_way.post(reverse("sso:welcome"), {"name": "Bo"}).status_code == 403


@pytest.mark.parametrize(
    ("is_google", "claims", "is_let_in"),
    [
        (False, {}, True),
        (False, {"email": "ana@notexample.edu"}, False),
        (False, {"email": "ana@example.edu@other.org"}, False),
        (False, {"email_verified": "false"}, False),
        (True, {"hd": "example.edu"}, True),
        (True, {"email_verified": True}, False),
        (True, {"hd": "other.org"}, False),
    ],
)
def test_only_the_campus_domains_get_in(settings, issuer, is_google, claims, is_let_in):
    settings.SSO = dataclasses.replace(configuration(issuer, DOMAINS="Example.edu"), is_google=is_google)
    page = Person(**claims).travel()
    assert ("only for accounts at example.edu" not in page.text) == is_let_in == (page.status_code == 200)


def test_an_account_that_is_turned_off_stays_out():
    Person().register()
    User.objects.update(is_active=False)
    assert "turned off" in Person().travel().text


def test_an_answer_works_once_and_only_in_the_browser_that_asked():
    Person().register()
    ana, other = Person(), Person()
    answer = ana.authorise(ana.get(reverse("sso:start")).url)
    assert "another browser" in other.get(answer).text
    ana.get(answer)
    assert ana.get(answer).url == "/"  # by Back
    ana.post(reverse("account_logout"))
    assert ana.get(answer).status_code == 403
    assert ana.user is other.user is None


def test_a_code_from_another_sign_in_is_refused():
    ana, other = Person(), Person("bo")
    code = query_of(ana.authorise(ana.get(reverse("sso:start")).url))["code"]
    asked = query_of(other.get(reverse("sso:start")).url)
    assert asked["code_challenge_method"] == "S256"
    page = other.get(reverse("sso:callback"), {"code": code, "state": asked["state"]})
    assert "meant for another sign-in" in page.text


def test_after_a_sign_out_the_provider_must_ask_who_is_there():
    ana = Person()
    ana.register()
    assert "prompt" not in query_of(ana.asked)
    ana.post(reverse("account_logout"))
    ana.travel()
    assert query_of(ana.asked)["prompt"] == "login"


def test_a_welcome_page_that_is_left_open_goes_stale(monkeypatch):
    ana = Person()
    ana.travel()
    monkeypatch.setattr(trips, "PATIENCE", 0)
    assert "within five minutes" in ana.post(reverse("sso:welcome"), {"name": "Next at the desk"}).text


def test_a_refusal_gets_a_plain_page_that_quotes_nothing():
    ana = Person()
    assert "cancelled" in ana.get(ana.authorise(ana.get(reverse("sso:start")).url, action="deny")).text
    state = query_of(ana.get(reverse("sso:start")).url)["state"]
    page = ana.get(reverse("sso:callback"), {"state": state, "error": "invalid_scope Phone 555"})
    assert (page.status_code, "(invalid_scope)." in page.text, "Phone" in page.text) == (503, True, False)


def test_a_wrong_issuer_is_named(settings, issuer, caplog):
    for wrong, words in [
        (f"{issuer}/", f"calls itself {issuer},"),
        (f"{issuer}/realm", "status 404"),
        (f"http://127.0.0.1:{free_port()}", "could not be reached"),
    ]:
        settings.SSO = configuration(wrong)
        page = Person().get(reverse("sso:start"))
        assert (page.status_code, words in page.text, words in caplog.text) == (503, True, True)


def test_a_provider_that_hangs_is_not_waited_for_again(settings):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.05
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.SSO = configuration(f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert "did not answer in time" in Person().get(reverse("sso:start")).text
    assert (
        "did not answer in time" in Person().get(reverse("sso:start")).text
    )  # and not “could not be reached”


@pytest.mark.parametrize(
    ("claims", "fault"),
    [({"exp": 1}, "Expired"), ({"aud": "another"}, "Audience"), ({"iss": "https://example.org"}, "Issuer")],
)
def test_a_token_that_is_expired_or_wrongly_addressed_is_refused(claims, fault):
    page = Person(**claims).travel()
    assert (page.status_code, fault in page.text) == (503, True)


def test_a_wrong_secret_is_named(settings):
    with run_server_in_thread(require_client_registration=True) as server:
        issuer = f"http://127.0.0.1:{server.server_port}"
        wanted = {"redirect_uris": [settings.SITE_URL + reverse("sso:callback")]}
        app = requests.post(f"{issuer}/oauth2/clients", json=wanted).json()
        settings.SSO = configuration(issuer, CLIENT_ID=app["client_id"])
        assert "client ID and secret" in Person().travel().text
        settings.SSO = configuration(issuer, CLIENT_ID=app["client_id"], CLIENT_SECRET=app["client_secret"])
        assert Person().travel().status_code == 200


@pytest.mark.django_db(transaction=True)
def test_no_code_or_token_is_logged_or_stored_and_the_identity_is_backed_up(caplog, issuer):
    caplog.set_level("INFO", "mockterm")
    ana = Person(salary="a private claim")
    answer = ana.authorise(ana.get(reverse("sso:start")).url)
    ana.get(answer)
    sessions = [session.get_decoded() for session in Session.objects.all()]
    ana.post(reverse("sso:welcome"), {"name": "Ana"})
    write_backup(backup := io.BytesIO())
    backed_up = gzip.decompress(backup.getvalue()).decode()
    ours = [record.__dict__ for record in caplog.records if record.name != "werkzeug"]
    kept = str([sessions, dict(ana.session), backed_up, ours])
    for secret in (query_of(answer)["code"], "eyJ", "hush", "a private claim", "access_token"):
        assert secret not in kept
    assert not SocialToken.objects.exists()
    assert json.dumps(issuer) in backed_up
    [identity] = ana.get(reverse("account_data")).json()["socialaccount.SocialAccount"]
    assert (identity["provider"], identity["uid"]) == (issuer, "ana")
    assert identity["extra_data"] == {"name": "Ana", "email": "ana@example.edu"}


def test_deleting_takes_a_fresh_sign_in_by_the_same_person():
    ana = Person()
    ana.register()
    assert "Sign in again" in ana.post(reverse("account_delete"), {"is_sure": "on"}).text
    ana.subject = "bo"
    assert "not the sign-in" in ana.travel(reverse("sso:start_confirmation")).text
    ana.subject = "ana"
    assert "Delete for good" in ana.travel(reverse("sso:start_confirmation")).text
    assert query_of(ana.asked)["prompt"] == "login"
    assert "were deleted" in ana.post(reverse("account_delete"), {"is_sure": "on"}, follow=True).text
    assert not User.objects.exists()
    assert not SocialAccount.objects.exists()
