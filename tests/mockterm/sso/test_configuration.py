import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from mockterm.accounts.sso.configuration import GOOGLE, PERSONAL_ACCOUNTS, single_sign_on
from mockterm.configuration import allows_passwords, is_on
from tests.support.campus_provider import configuration
from tests.support.processes import environment

ENTRA = "https://login.microsoftonline.com/{}/v2.0"
CAMPUS = "https://login.example.edu"


@pytest.mark.parametrize(
    ("issuer", "variables", "words"),
    [
        (CAMPUS, {"CLIENT_SECRET": " "}, "also needs MOCKTERM_SSO_CLIENT_SECRET"),
        ("", {}, "also needs MOCKTERM_SSO_ISSUER"),
        (CAMPUS, {"DOMAIN": "example.edu"}, "MOCKTERM_SSO_DOMAIN is not a setting"),
        (CAMPUS, {"DOMAINS": "@example.edu"}, "DOMAINS must look like"),
        (GOOGLE, {"DOMAINS": ","}, "DOMAINS must look like"),
        ("http://login.example.edu", {}, "must look like https"),
        ("login.example.edu", {}, "must look like https"),
        ("https://[", {}, "must look like https"),
        (f"{CAMPUS}/.well-known/openid-configuration", {}, "without /.well-known/"),
        (f"{CAMPUS}/{'x' * 200}", {}, "over 200"),
        (GOOGLE, {}, "Anyone can make a Google account"),
        (f"{GOOGLE}/", {}, "is exactly"),
        *[(ENTRA.format(name), {}, "whole world") for name in ("common", "organizations", "consumers")],
        (ENTRA.format(PERSONAL_ACCOUNTS), {}, "whole world"),
    ],
)
def test_a_wrong_setting_is_named(issuer, variables, words):
    with pytest.raises(ImproperlyConfigured, match=words):
        configuration(issuer, **variables)


def test_right_settings_are_taken():
    assert single_sign_on({"MOCKTERM_SSO_ISSUER": "", "PATH": "/bin"}) is None
    assert configuration(GOOGLE, DOMAINS="a.edu, B.edu").domains == {"a.edu", "b.edu"}
    assert configuration(GOOGLE, DOMAINS="*").is_google
    assert "hush" not in repr(configuration(ENTRA.format("00000000-1111-2222-3333-444444444444")))


def test_a_switch_cannot_be_misspelt_or_lock_everyone_out():
    assert [is_on("X", {"X": value}) for value in ("", "On", "off", "0")] == [True, True, False, False]
    with pytest.raises(ImproperlyConfigured, match="on or off"):
        is_on("X", {"X": "of"})
    with pytest.raises(ImproperlyConfigured, match="nobody could sign in"):
        allows_passwords({"MOCKTERM_PASSWORDS": "off"}, has_sso=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "has_sso"), [("mockterm.settings", True), ("mockterm.demo.settings", False)]
)
def test_the_variables_turn_it_on_but_the_demo_does_not_even_load_it(tmp_path, module, has_sso):
    script = (
        "import sys, django; django.setup(); import mockterm.accounts.urls;"
        "print('allauth.socialaccount.providers.oauth2.client' in sys.modules)"
    )
    variables = environment(
        DJANGO_SETTINGS_MODULE=module,
        MOCKTERM_DATA=tmp_path,
        MOCKTERM_SSO_ISSUER=CAMPUS,
        MOCKTERM_SSO_CLIENT_ID="mockterm",
        MOCKTERM_SSO_CLIENT_SECRET="hush",
    )
    assert subprocess.check_output([sys.executable, "-c", script], env=variables, text=True) == f"{has_sso}\n"
