from datetime import timedelta
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from django.core.cache import caches
from django.test import Client
from django.utils import timezone

from campus.models import Platform, RegistrationLink, SigningKey
from campus.platforms.registration import TOOL, CannotConnect, connect, new_registration_link
from campus.roster import fetch_members
from mockterm.backups import restore_backup, write_backup
from mockterm.cli import main
from tests.support.launches import CORE, launch, listed, words_of
from tests.support.stand_in_lms import SCOPES, StandInLms


def register(lms, link, token="may-register"):
    query = {"openid_configuration": f"{lms.url}/configuration", "registration_token": token}
    return Client().get(urlsplit(link).path, query)


def lti(*arguments):
    return CliRunner().invoke(main, ["lti", *map(str, arguments)])


def test_a_link_connects_one_platform_once(lms):
    link = lti("link").output.split()[-1]
    assert "still works" in words_of(Client().get(urlsplit(link).path))
    assert "401" in words_of(register(lms, link, "wrong"))
    response = register(lms, link)
    assert f"frame-ancestors {lms.url};" in response["Content-Security-Policy"]
    assert Platform.objects.values_list("name", "client_id", "deployments").get() == (
        "Moodle",
        "the-tool",
        ["1"],
    )
    assert set(lms.registered["scope"].split()) == set(SCOPES.values())
    assert lms.registered["jwks_uri"] == "http://localhost:8000/lti/keys/"
    assert "has been used" in words_of(register(lms, link))


def test_without_a_live_link_nothing_is_fetched(lms):
    link = new_registration_link()
    assert register(lms, link[:-3] + "/").status_code == 403
    RegistrationLink.objects.update(expires_at=timezone.now())
    assert register(lms, link).status_code == 403
    assert lms.requests == []


def test_a_site_with_tls_talks_to_no_platform_without(lms, settings):
    settings.USES_TLS = True
    assert "does not use HTTPS" in words_of(register(lms, new_registration_link()))
    assert lms.requests == []


@pytest.mark.parametrize("product", ["canvas"])
def test_canvas_is_asked_for_names_and_its_deployments_are_allowed_one_by_one(lms):
    assert "give its deployment id" in words_of(register(lms, new_registration_link()))
    assert lms.registered[TOOL]["https://canvas.instructure.com/lti/privacy_level"] == "public"
    deployment = {f"{CORE}deployment_id": "7:abc"}
    assert "has not been allowed" in words_of(launch(lms, "ana", **deployment))
    assert "Deployments: 7:abc" in lti("allow", Platform.objects.get().pk, "7:abc").output
    assert "not linked" in words_of(launch(lms, "ana", **deployment))


def test_a_platform_cannot_claim_anothers_issuer(lms, platform):
    with StandInLms(dict) as impostor:
        impostor.issuer = lms.issuer
        assert "connected already" in words_of(register(impostor, new_registration_link()))
        with pytest.raises(CannotConnect):
            connect(**impostor.registration)
    assert Platform.objects.get().keys_url == platform.keys_url


def test_one_command_connects_by_hand_and_another_removes(lms):
    options = ["--name", "Moodle", "--issuer", lms.issuer, "--client-id", lms.client_id, "--deployment", "1"]
    options += ["--auth-url", f"{lms.url}/auth", "--token-url", f"{lms.url}/token", "--keys-url"]
    assert "is not a web address" in lti("add", *options, "file:///keys").output
    assert "could not be fetched" in lti("add", *options, f"{lms.url}/configuration").output
    for _ in range(2):
        assert lti("add", *options, f"{lms.url}/keys").exit_code == 0
    assert "not linked" in words_of(launch(lms, "ana"))
    assert lti("remove", Platform.objects.get().pk, "--yes").exit_code == 0
    assert "Platform" not in lti("list").output


def test_a_new_key_signs_at_once_and_the_old_is_soon_withdrawn(lms, platform, client):
    [old] = lms.fetched_keys["keys"]
    lti("rotate-key")
    new, still_there = client.get("/lti/keys/").json()["keys"]
    assert (still_there, "d" in new) == (old, False)
    lms.fetched_keys = {"keys": [new]}
    assert fetch_members(platform, f"{lms.url}/memberships") == {}
    SigningKey.objects.update(created_at=timezone.now() - timedelta(minutes=11))
    assert client.get("/lti/keys/").json() == {"keys": [new]}


@pytest.mark.django_db(transaction=True)
def test_a_restored_site_is_still_connected_and_says_if_its_address_has_changed(
    lms, platform, client, settings
):
    write_backup(backup := BytesIO())
    backup.seek(0)
    restore_backup(backup)
    caches["process"].clear()
    before, lms.fetched_keys = lms.fetched_keys, client.get("/lti/keys/").json()
    assert before != lms.fetched_keys
    lms.members = [listed("ana")]
    assert list(fetch_members(Platform.objects.get(), f"{lms.url}/memberships")) == ["ana"]
    settings.SITE_URL = "http://localhost:9000"
    assert "knows this site as http://localhost:8000" in lti("list").output
    launch(lms, "ana")
    assert "knows this site" not in lti("list").output


def test_hosted_canvas_frames_the_registration_from_the_schools_own_site(lms):
    address, headers = new_registration_link(), {"Referer": "https://school.example.edu/"}
    query = {"openid_configuration": f"{lms.url}/configuration", "registration_token": "may-register"}
    first, reloaded = (Client().get(address, query, headers=headers) for _ in range(2))
    assert "https://school.example.edu" in first["Content-Security-Policy"]
    assert "https://school.example.edu" not in reloaded["Content-Security-Policy"]
    assert Platform.objects.get().home_url == "https://school.example.edu"
