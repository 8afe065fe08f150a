import pytest
from cryptography.hazmat.primitives import serialization
from django.core.cache import caches
from django.test import Client
from django.urls import reverse

from campus.models import Column, SigningKey
from campus.platforms.registration import connect
from exams.sitting.attempts import start_attempt
from tests.support.bank import add_question
from tests.support.launches import launch, place_of
from tests.support.regrades import FIXED, sit_right
from tests.support.scores import SQUARES, Clock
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


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def squares(course):
    add_question("square", FIXED, course)
    return course.exams.create(slug="squares", source=SQUARES)


@pytest.fixture
def arrive(lms, link, squares):
    return lambda login, exam=squares: place_of(launch(lms, login, exam=exam))


@pytest.fixture
def paper(arrive, squares):
    """Ana's, with 1 point of 3."""
    return sit_right(start_attempt(arrive("ana"), squares))


@pytest.fixture
def page(ta, client_of, course):
    return lambda: client_of(ta).get(reverse("campus:column", args=[course.pk, Column.objects.get().pk]))
