import logging
import time
from datetime import timedelta

import jwt
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campus.launches import handshake
from campus.models import Launch, Platform
from campus.platforms import public_keys
from campus.platforms.registration import connect
from courses.models import User
from tests.support.database import at_once
from tests.support.launches import CORE, claims_of, launch, log_in, path_of, press, user_of, words_of
from tests.support.stand_in_lms import Reply, private_key

pytestmark = pytest.mark.usefixtures("link")
LAUNCH = "/lti/launch/"


def assert_refused(response, reason):
    assert response.status_code == 403
    assert reason in words_of(response)
    assert not user_of(response).is_authenticated


def ancestors_of(response):
    directives = dict(each.split(" ", 1) for each in response["Content-Security-Policy"].split("; "))
    return directives["frame-ancestors"]


def test_a_click_lands_on_the_exam_signed_in_and_enrolled(lms, exam):
    response = launch(lms, "ana", exam=exam, student_id="0012")
    assert path_of(response) == exam.get_absolute_url()
    place = user_of(response).enrolments.get()
    assert (place.role, place.name, place.login, place.student_id) == (
        "student",
        "Ana Example",
        "ana",
        "0012",
    )
    assert (place.user.email, place.user.has_usable_password()) == (None, False)
    assert user_of(launch(lms, "ana", exam=exam)) == place.user


def test_the_platform_gets_its_hints_back_and_our_own_address(lms, client):
    asked = log_in(lms, client)
    assert (asked["login_hint"], asked["lti_message_hint"]) == ("5", '{"a": 1}')
    assert asked["redirect_uri"] == "http://localhost:8000/lti/launch/"


def test_a_frame_with_no_cookies_needs_one_click(lms, exam):
    framed = launch(lms, "ana", exam=exam, is_framed=True)
    assert (ancestors_of(framed), framed.get("X-Frame-Options")) == (lms.url, None)
    window = press(framed, "Open Mockterm", Client())
    assert path_of(window) == exam.get_absolute_url()
    assert (ancestors_of(window), window["X-Frame-Options"]) == ("'none'", "DENY")
    assert path_of(press(framed, "Open Mockterm", window.client)) == exam.get_absolute_url()
    assert_refused(press(framed, "Open Mockterm", Client()), "used already")


def test_canvas_frames_from_the_schools_own_site_and_a_bad_address_reaches_no_header(lms):
    def ancestors_for(url):
        presentation = {f"{CORE}launch_presentation": {"return_url": url}}
        return ancestors_of(launch(lms, "ana", is_framed=True, **presentation))

    assert ancestors_for("https://school.example.edu/courses/2") == f"{lms.url} https://school.example.edu"
    assert ancestors_for("https://a.example; script-src *") == lms.url


def test_a_ticket_cannot_be_planted_by_another_site(lms, client):
    framed = launch(lms, "mallory", is_framed=True)
    address = reverse("campus:open_window", args=[framed.context["launch"].nonce])
    form, headers = {"ticket": framed.context["ticket"]}, {"Origin": "https://elsewhere.example"}
    assert_refused(client.post(address, form, headers=headers, follow=True), "did not begin here")


def test_a_launch_opens_only_in_the_browser_that_began_it(lms, client):
    asked = log_in(lms, Client())
    form = {"id_token": lms.sign(claims_of(lms, "mallory", nonce=asked["nonce"])), "state": asked["state"]}
    assert_refused(client.post(LAUNCH, form, follow=True), "another browser")


def test_a_launch_cannot_be_replayed_nor_reopened_after_signing_out(lms, client):
    asked = log_in(lms, client)
    form = {"id_token": lms.sign(claims_of(lms, "ana", nonce=asked["nonce"])), "state": asked["state"]}
    arrival = client.post(LAUNCH, form).url
    assert client.get(arrival, follow=True).status_code == 200
    client.post(reverse("account_logout"))
    assert_refused(client.get(arrival), "used already")
    assert_refused(client.post(LAUNCH, form), "used already")
    assert_refused(client.post(LAUNCH, form | {"state": log_in(lms, client)["state"]}), "used already")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"exp": 1}, "has expired"),
        ({"exp": None}, "lacks “exp”"),
        ({"iat": 2**40}, "clocks"),
        ({"aud": "another-tool"}, "meant for another site"),
        ({"aud": ["the-tool", "another-tool"]}, "meant for another site"),
        ({"azp": "another-tool"}, "meant for another site"),
        ({"iss": "https://elsewhere.example"}, "meant for another site"),
        ({f"{CORE}deployment_id": "9"}, "has the deployment “9”"),
        ({f"{CORE}version": "1.1"}, "only by LTI 1.3"),
        ({f"{CORE}context": None}, "from inside a course"),
        ({"sub": None}, "`sub`"),
        ({"roles": []}, "students and teachers"),
        ({"roles": ["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"]}, "and teachers"),
        ({"roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Mentor"]}, "students and teachers"),
    ],
)
def test_a_bad_token_is_refused_with_a_page_that_the_platform_can_frame(lms, changes, reason):
    response = launch(lms, "ana", **changes)
    assert_refused(response, reason)
    assert ancestors_of(response) == lms.url
    assert not User.objects.exists()


def test_only_the_platforms_own_signature_will_do(lms, client):
    asked = log_in(lms, client)
    claims, headers = claims_of(lms, "ana", nonce=asked["nonce"]), {"kid": lms.key_id}
    for token in (
        jwt.encode(claims, None, "none", headers),
        jwt.encode(claims, "a guess that is long enough for HMAC", "HS256", headers),
        jwt.encode(claims, private_key("tool"), "RS256", headers),
        "",
        "é.é.é",
    ):
        assert_refused(client.post(LAUNCH, {"id_token": token, "state": asked["state"]}), "signature")
    assert_refused(client.post(LAUNCH, {"error": "login_required", "state": asked["state"]}), "did not sign")
    assert_refused(client.post(LAUNCH, {"id_token": lms.sign(claims), "state": "mine"}), "did not begin here")


def test_a_stale_state_or_button_has_expired(lms, client, monkeypatch):
    framed = launch(lms, "ana", is_framed=True)
    Launch.objects.update(created_at=timezone.now() - timedelta(hours=2))
    assert_refused(press(framed, "Open Mockterm"), "has expired")
    handshake.forget_old_launches()
    assert not Launch.objects.exists()
    monkeypatch.setattr(handshake, "STATE_LIFE", timedelta(seconds=-1))
    assert_refused(launch(lms, "ana"), "has expired")


def test_an_unknown_issuer_is_refused_and_never_fetched(lms, client):
    lms.requests.clear()
    response = client.get(reverse("campus:login"), {"iss": f"{lms.url}/other", "login_hint": "1"})
    assert_refused(response, "not connected")
    assert (ancestors_of(response), lms.requests) == ("'none'", [])


def test_two_schools_with_one_issuer_stay_apart(lms):
    connect(**lms.registration | {"client_id": "other-school"})
    assert_refused(launch(lms, "ana", aud="other-school"), "meant for another site")
    lms.client_id = "other-school"
    assert_refused(launch(lms, "ana"), "not linked")


def test_a_platform_can_change_its_key_and_strangers_cannot_make_us_keep_asking(lms, client):
    assert launch(lms, "ana").status_code == 200
    old, lms.key_id = lms.key_id, "second"
    Platform.objects.update(keys_asked_at=timezone.now() - timedelta(minutes=1))
    assert launch(lms, "ana").status_code == 200
    lms.requests.clear()
    lms.key_id = old
    for _ in range(3):
        assert_refused(launch(lms, "ana"), "signature")
    assert lms.requests == []


def test_known_keys_serve_while_they_cannot_be_fetched(lms):
    lms.trouble = lambda request: Reply(503)
    assert launch(lms, "ana").status_code == 200
    Platform.objects.update(keys_asked_at=None)
    lms.key_id = "second"
    assert_refused(launch(lms, "ana"), "could not be fetched")


def test_a_platform_that_keeps_names_private_still_lets_people_in(lms):
    custom = {f"{CORE}custom": {"login": "$User.username"}}
    place = user_of(launch(lms, "ana", name=None, email=None, **custom)).enrolments.get()
    assert (place.name, place.email, place.login) == ("Participant ana", "", "")


def test_no_token_is_logged(lms, client, caplog):
    caplog.set_level(logging.DEBUG, "mockterm.requests")
    asked = log_in(lms, client)
    token = lms.sign(claims_of(lms, "ana", nonce=asked["nonce"], exp=int(time.time()) + 60))
    for _ in range(2):
        client.post(LAUNCH, {"id_token": token, "state": asked["state"]}, follow=True)
    logged = repr([(record.getMessage(), getattr(record, "fields", "")) for record in caplog.records])
    assert "campus:launch" in logged
    assert not any(secret in logged for secret in (token[-40:], asked["state"], asked["nonce"]))


def test_a_class_that_arrives_while_a_new_key_is_fetched_gets_in(transactional_db, lms, link, monkeypatch):
    monkeypatch.setattr(public_keys, "LONGEST_WAIT", timedelta(minutes=1))
    lms.key_id = "second"
    lms.sign({})
    lms.trouble = lambda request: time.sleep(0.3) if request.service == "keys" else None
    statuses = at_once(lambda login: launch(lms, login).status_code, "ana", "ben", "cy")
    assert statuses == [200] * 3
