import pytest
from cryptography.hazmat.primitives import serialization
from django.core.cache import caches
from django.test import Client

from campus.models import SigningKey
from campus.platforms.registration import connect
from tests.support.stand_in_lms import StandInLms, private_key


@pytest.fixture
def product():
    return "moodle"


@pytest.fixture
def lms(db, product):
    """Its thread cannot see a test's transaction, so it knows the keys that were last fetched for it."""
    pem = private_key("tool").private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    SigningKey.objects.create(private_pem=pem.decode())
    caches["process"].clear()
    with StandInLms(lambda: lms.fetched_keys, product) as lms:
        lms.fetched_keys = Client().get("/lti/keys/").json()
        yield lms


@pytest.fixture
def platform(lms):
    return connect(**lms.registration)


@pytest.fixture
def link(platform, lms, course):
    return platform.links.create(
        deployment="1", context="2", course=course, title="ML 101", roster_url=f"{lms.url}/memberships"
    )
