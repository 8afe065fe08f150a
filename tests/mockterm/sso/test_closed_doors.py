"""Passwords turned off, and open sign-up turned off."""

import re

import pytest
from django.urls import reverse

from courses.models import Course, Role, User
from tests.support.campus_provider import Person
from tests.support.rosters import load

pytestmark = pytest.mark.usefixtures("sso")
NEW = "a brand new passphrase"


def by_password(person, destination):
    form = person.get(reverse("account_signup"), {"next": destination}).context["form"]
    fields = {"name": "New", "email": f"{person.subject}@example.edu", "password1": NEW}
    return person.post(reverse("account_signup"), fields | {"code": form["code"].value()})


def by_provider(person, destination):
    form = person.travel(next=destination).context["form"]
    return person.post(reverse("sso:welcome"), {"name": "New", "code": form["code"].value()})


def test_with_passwords_off_every_page_for_them_refuses(settings, client, client_of, student, command):
    old_link = re.search(r"http://\S+", command("reset-password", "student@example.edu").output)[0]
    settings.PASSWORDS, settings.SENDS_MAIL = False, True
    page = client.get(reverse("account_login")).text
    assert ("Sign in with Campus ID" in page, 'type="password"' in page) == (True, False)
    fields = {"login": "student@example.edu", "password": "correct horse", "oldpassword": "correct horse"}
    fields |= {"name": "New", "email": "new@example.edu", "password1": NEW, "password2": NEW}
    names = ["login", "signup", "reset_password", "change_password", "set_password"]
    for address in [old_link, *(reverse(f"account_{name}") for name in names)]:
        for browser in (client, client_of(student)):
            assert browser.post(address, fields).status_code == browser.put(address).status_code == 403
    assert User.objects.get().check_password("correct horse")
    assert "link-account" in command("reset-password", "student@example.edu").output


def test_a_session_cannot_give_its_account_a_password():
    ana = Person()
    ana.register()
    ana.post(reverse("account_set_password"), {"password1": NEW, "password2": NEW})
    assert not ana.user.has_usable_password()


@pytest.mark.parametrize("sign_up", [by_password, by_provider])
def test_with_sign_up_closed_an_account_takes_a_code_and_spends_it(settings, course, sign_up):
    settings.OPEN_SIGN_UP = False
    load(course, "Ana Example")
    personal = course.enrolments.get().claim_link
    invitation = course.invitations.create(role=Role.TA, name="A new TA").link
    archived = Course.objects.create(title="Last term", is_archived=True)
    for link, words in [
        ("/", "required"),
        ("/?code=NOPE", "No course has"),
        (archived.join_link, "archived"),
    ]:
        assert words in sign_up(Person(), link).text
    assert not User.objects.exists()

    for subject, link in {"ana": personal, "bo": invitation, "cy": course.join_link}.items():
        person = Person(subject)
        assert sign_up(person, link).url == person.user.enrolments.get().get_absolute_url()
    for spent in (personal, invitation):
        assert "No course has" in sign_up(Person("di"), spent).text
    assert list(User.objects.order_by("pk").values_list("enrolments__name", "enrolments__role")) == [
        ("Ana Example", "student"),
        ("New", "ta"),
        ("New", "student"),
    ]
