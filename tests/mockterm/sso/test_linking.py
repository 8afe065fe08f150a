import re
import time

import pytest
from django.core import mail
from django.urls import reverse

from courses.enrolment import enrol
from courses.models import User
from mockterm.accounts import proof
from tests.support.campus_provider import Person, configuration, query_of

pytestmark = pytest.mark.usefixtures("sso")
ADDRESS = "student@example.edu"


def account_of(subject):
    """What a sign-in at the provider opens, in a new browser."""
    person = Person(subject)
    person.travel()
    return person.user


def link_in(result):
    return re.search(r"http://\S+", result.output)[0]


@pytest.mark.parametrize("has_passwords", [True, False])
def test_someone_with_work_is_led_to_link_and_needs_both_sign_ins(student, settings, has_passwords):
    settings.PASSWORDS = has_passwords
    ana = Person(email=ADDRESS, email_verified=True)
    assert "An account here has your address" in ana.travel().text
    assert ana.post(reverse("sso:link"), {"login": ADDRESS, "password": "correct horse"}).status_code == 403
    assert "not correct" in ana.link(ADDRESS, "a guess").text
    assert ana.user is account_of("ana") is None
    assert "Linked" in ana.link(ADDRESS).text
    assert query_of(ana.asked)["prompt"] == "login"
    assert ana.user == account_of("ana") == student.user == User.objects.get()


def test_guessing_at_the_link_page_is_limited(student):
    ana = Person()
    ana.travel(reverse("sso:start_link"))
    for password in ["a guess"] * 10 + ["correct horse"]:
        page = ana.post(reverse("sso:link"), {"login": ADDRESS, "password": password})
    assert "Too many" in page.text


def test_a_classmate_who_took_your_address_neither_gets_your_account_nor_keeps_you_out(student, settings):
    settings.SENDS_MAIL = True
    Person("classmate").link(ADDRESS)
    ana = Person(email=ADDRESS)
    ana.register()
    assert ana.user not in (None, student.user)
    assert account_of("classmate") == student.user
    Person().post(reverse("account_reset_password"), {"email": ADDRESS})
    assert mail.outbox == []  # or Ana would move into an account that the classmate can still open


def test_a_session_that_was_left_open_links_nothing(student):
    next_at_the_desk = Person("bo")
    next_at_the_desk.force_login(student.user)
    assert "not correct" in next_at_the_desk.link(ADDRESS, "a guess").text
    assert account_of("bo") is None


def test_a_sign_in_that_was_left_half_way_links_nothing(student):
    desk = Person()
    desk.travel(reverse("sso:start_link"))
    desk.post(reverse("account_login"), {"login": ADDRESS, "password": "correct horse"})
    desk.post(reverse("sso:link"), {"cancel": ""})
    assert desk.get(reverse("sso:link")).status_code == 403
    assert account_of("ana") is None


def test_an_old_session_at_the_provider_links_nothing():
    assert (
        "did not ask who" in Person(auth_time=int(time.time()) - 900).travel(reverse("sso:start_link")).text
    )
    assert Person(auth_time=int(time.time())).travel(reverse("sso:start_link")).status_code == 200


def test_an_empty_account_that_was_made_by_mistake_gives_way_but_one_in_a_course_does_not(student, ta):
    ana, bo = Person(), Person("bo")
    ana.register()
    mistake = ana.user
    ana.link(ADDRESS)
    assert ana.user == student.user
    assert not User.objects.filter(pk=mistake.pk).exists()
    bo.register()
    place = enrol(bo.user, ta.course)
    assert "cannot be merged" in bo.link("ta@example.edu").text
    assert account_of("bo") == place.user


def test_an_account_has_one_link_which_its_password_can_undo(student, settings):
    ana = Person()
    ana.link(ADDRESS)
    assert "another sign-in already" in Person("bo").link(ADDRESS).text
    assert "not your password" in ana.post(reverse("sso:unlink"), {"password": "a guess"}).text
    settings.PASSWORDS = False
    ana.post(reverse("sso:unlink"), {"password": "correct horse"})
    assert account_of("ana") == student.user
    settings.PASSWORDS = True
    ana.post(reverse("sso:unlink"), {"password": "correct horse"})
    assert account_of("ana") is None


def test_an_account_with_no_password_links_just_after_its_own_sign_in(monkeypatch):
    ana, user = Person(), User.objects.create_user(None, name="From a course site")
    ana.force_login(user)
    with monkeypatch.context() as later:
        later.setattr(proof, "FRESH_FOR", 0)
        assert "Come in again" in ana.get(reverse("sso:start_link")).text
    assert "From a course site" in ana.travel(reverse("sso:start_link")).text
    assert account_of("ana") is None
    ana.post(reverse("sso:link"))
    assert account_of("ana") == user


def test_the_first_instructor_gets_in_with_everything_turned_off(command, settings):
    settings.PASSWORDS = settings.OPEN_SIGN_UP = False
    link = link_in(command("add-instructor", "first@example.edu"))
    ana, too_late = Person(), Person("bo")
    ana.travel(link)
    too_late.travel(link)
    ana.post(reverse("sso:link"))
    assert (ana.user.may_create_courses, ana.user.is_operator) == (True, True)
    assert "in the meantime" in too_late.post(reverse("sso:link")).text
    assert "has been used" in too_late.get(link).text
    assert "http" not in command("add-instructor", ana.user.pk, "--existing").output


def test_the_operator_moves_an_account_to_a_new_sign_in_or_issuer(command, student, settings, issuer):
    Person().link(ADDRESS)
    for subject in ("bo", "cy"):
        person = Person(subject)
        person.travel(link_in(command("link-account", student.user_id)))
        person.post(reverse("sso:link"))
        assert (account_of(subject), account_of("ana")) == (student.user, None)
        settings.SSO = configuration(issuer.replace("127.0.0.1", "localhost"))


def test_a_password_link_is_no_link_to_single_sign_on(command, student):
    token = link_in(command("reset-password", ADDRESS)).split("/")[-2].partition("-")[2]
    assert Person().get(reverse("sso:operators_link", args=[student.user_id, token])).status_code == 403
