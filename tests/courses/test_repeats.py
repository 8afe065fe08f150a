import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from courses.models import Course, LastForm, Role, Upload, User, new_claim_code
from courses.repeats import PATIENCE
from exams.models import Exam
from tests.support.bank import QUIZ
from tests.support.database import at_once, while_uncommitted

NEW_COURSE = {"title": "Mine", "time_zone": "UTC"}


def filled_in(client, url, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(url).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def double_click(client, url, **fields):
    """The page that the second send ends on. The browser never sees the first response."""
    form = filled_in(client, url, **fields)
    first = client.post(url, form)
    client.cookies.pop("messages", None)
    second = client.post(url, form, follow=True)
    assert second.redirect_chain[0][0] == first.url
    return second.text


@pytest.fixture
def founder(instructor, client_of):
    User.objects.update(may_create_courses=True)
    return client_of(instructor)


def test_a_double_click_makes_one_course_and_a_new_page_another(founder):
    for count in (1, 2):
        double_click(founder, reverse("exams:new_course"), **NEW_COURSE)
        assert Course.objects.filter(title="Mine").count() == count


def test_a_double_click_publishes_one_exam_and_says_so_once(founder, exam):
    url = reverse("exams:new_file", args=[exam.course_id])
    assert double_click(founder, url, source=QUIZ, publish="").count("Students see this version") == 1
    form = filled_in(founder, url, source=QUIZ, publish="")
    founder.post(url, form)
    assert founder.post(url, form, follow=True).text.count("Students see this version") == 1
    assert Exam.objects.count() == 3


def test_a_double_click_on_join_reports_no_failure(course, outsider, client_of):
    row = course.enrolments.create(name="Ada", claim_code=new_claim_code())
    page = double_click(client_of(outsider), reverse("courses:list"), code=row.claim_code)
    assert "You are on the roster as Ada" in page


def test_a_double_click_on_accept_reports_no_failure(course, outsider, client_of):
    url = reverse("courses:invitation", args=[course.invitations.create(role=Role.TA).token])
    assert "Students join with the code" in double_click(client_of(outsider), url)


@pytest.mark.parametrize("joined_first", [False, True])
def test_ones_own_personal_link_leads_to_the_course_again(course, outsider, student, client_of, joined_first):
    code = course.enrolments.create(name="Ada", claim_code=new_claim_code()).claim_code
    client, url = client_of(outsider), reverse("courses:list")
    if joined_first:
        client.post(url, {"code": course.join_code})
    home = client.post(url, {"code": code}).url
    assert client.get(url, {"code": code}).url == client.post(url, {"code": code.lower()}).url == home
    assert "No course has this code" in client_of(student).post(url, {"code": code}).text


def test_ones_own_invitation_leads_to_the_course_again_until_one_is_removed(course, outsider, client_of):
    url = reverse("courses:invitation", args=[course.invitations.create(role=Role.TA).token])
    client = client_of(outsider)
    assert client.post(url).url == client.get(url).url == client.post(url).url
    course.enrolments.update(is_active=False)
    assert client.post(url).status_code == 404


def test_a_double_click_on_sign_up_is_sent_once(live_server, transactional_db, new_context):
    page, sent = new_context(live_server.url).new_page(), []
    page.goto(reverse("account_signup"))
    page.expose_function("note", sent.append)
    page.evaluate("addEventListener('submit', (event) => note(!event.defaultPrevented))")
    for name, text in {"name": "Ada", "email": "ada@example.edu", "password1": "a long passphrase"}.items():
        page.fill(f"[name={name}]", text)
    page.locator("main form").evaluate("form => { form.requestSubmit(); form.requestSubmit(); }")
    page.wait_for_url(reverse("courses:list"))
    assert sent == [True, False]


def test_a_form_with_another_file_is_another_form(founder, course):
    url = reverse("courses:roster", args=[course.pk])
    form = filled_in(founder, url)
    for name in (b"Ada", b"Ada", b"Bob"):
        founder.post(url, form | {"file": SimpleUploadedFile("class.csv", b"Name\n" + name)})
    assert sorted(bytes(each.data) for each in Upload.objects.all()) == [b"Name\nAda", b"Name\nBob"]


def test_a_form_that_was_refused_is_tried_again(founder):
    url = reverse("exams:new_course")
    form = filled_in(founder, url, **NEW_COURSE)
    for is_allowed, status in ((False, 403), (True, 302)):
        User.objects.update(may_create_courses=is_allowed)
        assert founder.post(url, form).status_code == status


@pytest.mark.parametrize("location", ["", "/"], ids=["died", "finished"])
def test_a_send_of_long_ago_does_not_stand_in_for_the_next(founder, location):
    url = reverse("exams:new_course")
    form = filled_in(founder, url, **NEW_COURSE)
    founder.post(url, form)
    Course.objects.filter(title="Mine").delete()
    LastForm.objects.update(location=location, sent_at=timezone.now() - PATIENCE)
    founder.post(url, form)
    assert Course.objects.filter(title="Mine").exists()


@pytest.mark.django_db(transaction=True)
def test_sends_at_the_same_moment_make_one_course(founder, instructor, client_of):
    url = reverse("exams:new_course")
    form = filled_in(founder, url, **NEW_COURSE)
    clients = [client_of(instructor) for _ in range(3)]
    places = set(at_once(lambda client: client.post(url, form).url, *clients))
    assert places == {Course.objects.get(title="Mine").get_absolute_url()}


@pytest.mark.django_db(transaction=True)
def test_a_second_send_stops_waiting_once_the_first_has_deleted_the_account(founder):
    url = reverse("exams:new_course")
    form = filled_in(founder, url, **NEW_COURSE)
    founder.post(url, form)
    LastForm.objects.update(location="")  # as while the first send runs
    with while_uncommitted(User.objects.all().delete):
        assert founder.post(url, form).url == reverse("account_login")
