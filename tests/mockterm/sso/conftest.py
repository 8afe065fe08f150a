import pytest
from django.core.cache import caches
from oidc_provider_mock import run_server_in_thread

from tests.support.campus_provider import configuration


@pytest.fixture(scope="session")
def issuer():
    with run_server_in_thread(require_nonce=True) as server:
        yield f"http://127.0.0.1:{server.server_port}"


@pytest.fixture
def sso(settings, issuer, db, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # for the provider, which has no TLS
    caches["process"].clear()
    settings.ROOT_URLCONF = "tests.support.sso_urls"
    settings.SSO = configuration(issuer)
