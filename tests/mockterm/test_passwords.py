import re

import pytest
from django.test import Client
from django.urls import reverse

from courses.models import User
from tests.support.mail import mail_server

NEW = "a brand new passphrase"


@pytest.fixture
def smtp(settings):
    settings.SENDS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    server = mail_server()
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    return server


@pytest.fixture
def inbox(smtp):
    smtp.start()
    yield smtp.handler
    smtp.stop()


def ask_for_reset(address, **headers):
    return Client().post(reverse("account_reset_password"), {"email": address}, follow=True, **headers)


def choose_password(text):
    client = Client()
    page = client.get(re.search(r"http://localhost:8000(/\S+)", text)[1], follow=True)
    return client.post(page.request["PATH_INFO"], {"password1": NEW, "password2": NEW}, follow=True).text


def signs_in(address):
    return Client().post(reverse("account_login"), {"login": address, "password": NEW}).status_code == 302


def test_a_mailed_link_works_once_and_signs_other_browsers_out(inbox, student, client_of):
    elsewhere = client_of(student)
    ask_for_reset("Student@example.edu", HTTP_HOST="127.0.0.1:1234")
    (mail,) = inbox
    assert mail["To"].lower() == "student@example.edu"
    assert "is saved" in choose_password(mail.get_content())
    assert signs_in("student@example.edu")
    assert "has been used" in choose_password(mail.get_content())
    assert elsewhere.get(reverse("account")).status_code == 302


def test_an_unknown_address_gets_the_same_page_and_no_mail(inbox, db):
    assert "Check your mail" in ask_for_reset("nobody@example.edu").text
    assert inbox == []


def test_an_account_that_a_launch_opens_gets_no_mail_since_the_address_may_be_a_classmates(inbox, student):
    student.user.campus_identities.create(issuer="https://moodle.example.edu", subject="7")
    assert "gets no mail" in ask_for_reset("student@example.edu").text
    assert inbox == []


def test_a_mail_server_that_is_down_is_not_called_a_success(smtp, student):
    assert "could not be sent" in ask_for_reset("student@example.edu").text


def test_without_mail_an_operator_makes_the_link(command, student):
    assert "sends no mail" in ask_for_reset("student@example.edu").text
    assert command("reset-password", "nobody@example.edu").exit_code == 1
    choose_password(command("reset-password", "student@example.edu").output)
    assert signs_in("student@example.edu")


def test_the_first_instructor_chooses_a_password_and_runs_the_site(command):
    output = command("add-instructor", "First@example.edu", "--name", "First").output
    assert not User.objects.get().has_usable_password()
    choose_password(output)
    assert signs_in("first@example.edu")
    command("add-instructor", "second@example.edu")
    assert list(User.objects.order_by("pk").values_list("name", "may_create_courses", "is_operator")) == [
        ("First", True, True),
        ("second", True, False),
    ]


def test_an_address_alone_does_not_make_an_instructor(command, student):
    assert "valid email" in command("add-instructor", "not an address").output
    assert "--existing" in command("add-instructor", "student@example.edu").output
    assert not User.objects.get().may_create_courses
    command("add-instructor", "student@example.edu", "--existing")
    assert User.objects.get().may_create_courses


def test_the_operator_names_an_account_without_an_address_by_its_number(command, student):
    number = User.objects.create_user(None, name="Ana Example").pk
    assert "No account" in command("add-instructor", "9" * 30).output
    assert "--existing" in command("add-instructor", number).output
    assert command("add-instructor", number, "--existing").output == "Ana Example can now create courses.\n"
    assert "no single sign-on" in command("link-account", number).output
    assert "--email" in command("reset-password", number).output
    assert "already exists" in command("reset-password", number, "--email", "Student@example.edu").output
    choose_password(command("reset-password", number, "--email", "Ana@example.edu").output)
    assert signs_in("ana@example.edu")
