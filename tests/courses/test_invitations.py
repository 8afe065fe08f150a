import pytest
from django.urls import reverse
from django.utils import timezone

from courses.enrolment import remove


@pytest.fixture
def link(course, instructor, client_of):
    client_of(instructor).post(reverse("courses:invite", args=[course.pk]), {"name": "A TA", "role": "ta"})
    return reverse("courses:invitation", args=[course.invitations.get().token])


def role_of(someone, course):
    return course.enrolments.filter(user=someone.user, is_active=True).values_list("role", flat=True).first()


def test_a_link_works_once_and_not_by_being_opened(link, course, outsider, student, client_of):
    assert "Accept" in client_of(outsider).get(link).text
    assert role_of(outsider, course) is None
    client_of(outsider).post(link)
    assert client_of(student).post(link).status_code == 404
    assert (role_of(outsider, course), role_of(student, course)) == ("ta", "student")


def test_someone_without_an_account_signs_up_on_the_way(link, client):
    signup = client.get(link, follow=True).context["signup_url"]
    details = {"name": "New TA", "email": "new@example.edu", "password1": "a long passphrase"}
    assert client.post(signup, details).url == link


def test_an_instructor_who_tries_the_link_keeps_both_rank_and_link(link, course, instructor, client_of):
    client_of(instructor).post(link)
    assert (role_of(instructor, course), course.invitations.count()) == ("instructor", 1)


@pytest.mark.parametrize("end", ["expiry", "withdrawal", "removal of an instructor"])
def test_a_link_ends(end, link, course, instructor, outsider, member, client_of):
    if end == "expiry":
        course.invitations.update(expires_at=timezone.now())
    elif end == "withdrawal":
        client_of(instructor).post(reverse("courses:withdraw", args=[course.pk, course.invitations.get().pk]))
    else:
        remove(member("colleague", "instructor"))
    assert "no longer works" in client_of(outsider).post(link).text
    assert role_of(outsider, course) is None


def test_another_courses_instructor_cannot_withdraw_it(link, course, outsider, client_of):
    client_of(outsider).post(
        reverse("courses:withdraw", args=[outsider.course_id, course.invitations.get().pk])
    )
    assert course.invitations.exists()
