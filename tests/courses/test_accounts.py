import pytest
from django.core import mail
from django.urls import reverse

from courses.models import User


def test_a_student_signs_up_without_mail_and_joins_with_a_sloppily_typed_code(client, course):
    details = {"name": "New Student", "email": "New@Example.edu", "password1": "a long passphrase"}
    assert "Join a course" in client.post(reverse("account_signup"), details, follow=True).text
    code = f" {course.join_code[:4].lower()}-{course.join_code[4:]} "
    assert client.post(reverse("courses:list"), {"code": code}).url == reverse(
        "practice:home", args=[course.pk]
    )
    assert course.enrolments.values_list("name", "role").get() == ("New Student", "student")
    assert mail.outbox == []


def test_a_wrong_code_says_so(client_of, outsider):
    assert (
        "No course has this code" in client_of(outsider).post(reverse("courses:list"), {"code": "NOPE"}).text
    )


def test_joining_again_does_not_demote_staff(client_of, instructor, course):
    client_of(instructor).post(reverse("courses:list"), {"code": course.join_code})
    assert course.enrolments.get().role == "instructor"


@pytest.mark.urls("mockterm.demo.urls")
def test_a_sample_accounts_session_works_only_in_the_demo(client_of, student, course, settings):
    User.objects.update(is_sample=True)
    client = client_of(student)
    settings.DEMO = True
    assert client.get(course.get_absolute_url()).status_code == 200
    settings.DEMO = False
    assert client.get(course.get_absolute_url()).url.startswith(reverse("account_login"))
