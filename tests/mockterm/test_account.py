from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.claims import link, unlink
from courses.enrolment import enrol
from courses.models import Role, Upload, User
from exams.grades.release_policy import feedback_for
from exams.models import Answer, Attempt, Grade
from exams.sitting.attempts import start_attempt
from exams.sitting.deadlines import accommodate
from mockterm.accounts import proof
from practice.drills.checks import request_check
from practice.drills.marking import mark_check
from practice.drills.new_drill import start_drill
from tests.support.bank import answer, sit
from tests.support.exams import from_now, set_terms
from tests.support.rosters import load


def download(client):
    return client.get(reverse("account_data")).json()


def delete(client, password="correct horse"):
    return client.post(reverse("account_delete"), {"password": password}, follow=True)


def test_a_name_can_be_changed_but_not_to_nothing(client_of, student):
    client = client_of(student)
    client.post(reverse("account"), {"name": "<b>New</b>", "is_operator": "on"})
    assert "required" in client.post(reverse("account"), {"name": " "}).text
    assert User.objects.values_list("name", "is_operator").get() == ("<b>New</b>", False)
    assert "<b>New" not in client.get(reverse("account")).text


def test_the_download_has_every_revision_and_mark_and_nothing_of_others(client_of, attempt, member, exam):
    answer(attempt, faulty="0.1")
    sit(attempt, faulty="θ/2")
    sit(start_attempt(member("classmate"), exam), faulty="0.777")
    data = download(client_of(attempt.enrolment))
    assert [row["text"] for row in data["exams.Answer"]] == ["0.1", "θ/2"]
    assert len(data["exams.Grade"]) == Grade.objects.filter(item__attempt=attempt).count() > 0
    assert data["exams.Attempt"][0]["earned"] == "0.00"
    assert data["courses.Course"][0]["title"] == "Machine Learning"
    for secret in ("classmate", "password", exam.course.join_code, "questions.Variant"):
        assert secret not in str(data)


def test_the_download_holds_back_what_the_exam_holds_back(client_of, attempt, exam):
    sit(attempt, faulty="0.1")
    exam.source += f"closes: {timezone.now() + timedelta(days=2):%Y-%m-%d %H:%M}\n"
    exam.save()
    data = download(client_of(attempt.enrolment))
    assert data["exams.Answer"][0]["text"] == "0.1"
    assert data["exams.Attempt"][0]["earned"] is None
    assert "exams.Grade" not in data


def test_the_download_has_ones_own_query_while_its_reply_waits(client_of, attempt, exam):
    set_terms(exam, closes=60)
    sit(attempt).items.first().queries.create(part="faulty", kind="question", text="Why?", reply="It is 3.")
    [query] = download(client_of(attempt.enrolment))["review.Query"]
    assert (query["text"], query["reply"]) == ("Why?", None)


def test_the_download_has_drills_with_their_marks_and_extra_time(client_of, student, exam):
    accommodate(exam, student, extra_minutes=30)
    drill = start_drill(student, ["two-suppliers"])
    answer(drill.attempt, faulty="0.987")
    mark_check(request_check(drill, Answer.objects.get()).pk)
    data = download(client_of(student))
    assert data["exams.Accommodation"][0]["extra_minutes"] == 30
    assert [len(data[table]) for table in ("practice.Drill", "practice.Check", "exams.Grade")] == [1, 1, 1]


def test_the_download_leaves_out_a_class_list_that_was_uploaded(client_of, instructor):
    Upload.objects.create(sender=instructor, name="roster.csv", data=b"name,email")
    assert "roster.csv" not in str(download(client_of(instructor)))


def test_deleting_takes_the_password_and_removes_only_ones_own_work(client_of, attempt, member, exam):
    sit(attempt, faulty="0.1")
    other = sit(start_attempt(member("classmate"), exam), faulty="0.2")
    client = client_of(attempt.enrolment)
    assert "not your password" in delete(client, "wrong").text
    assert Attempt.objects.count() == 2
    assert "were deleted" in delete(client).text
    assert User.objects.get() == other.enrolment.user
    assert Answer.objects.get().text == "0.2"


def test_marks_outlive_the_ta_who_gave_them(client_of, attempt, ta):
    sit(attempt, faulty="0.1")
    count = Grade.objects.update(author=ta.user, source=Grade.Source.STAFF)
    assert "exams.Grade" not in download(client_of(ta))
    delete(client_of(ta))
    assert Grade.objects.filter(author=None).count() == count


def test_a_course_is_not_left_without_an_instructor(client_of, instructor, student, member):
    client = client_of(instructor)
    assert "no other instructor" in delete(client).text
    member("successor", Role.INSTRUCTOR)
    assert "were deleted" in delete(client).text


@pytest.mark.parametrize("is_active", [True, False])
def test_the_roster_keeps_the_row_of_a_deleted_account(is_active, client_of, course, attempt, student, exam):
    load(course, "Name,ID,Section\nAna Example,0010001,A1")
    row = course.enrolments.get(user=None)
    accommodate(exam, link(student, row), extra_minutes=30)
    sit(attempt, faulty="0.1")
    course.enrolments.update(is_active=is_active)
    assert "were deleted" in delete(client_of(student)).text
    kept = course.enrolments.get()
    assert (kept.details, kept.user, kept.is_active) == (row.details, None, is_active)
    assert kept.claim_code not in ("", row.claim_code)
    assert (kept.accommodations.get().extra_minutes, Attempt.objects.count()) == (30, 0)


def test_a_used_make_up_window_does_not_outlive_its_account(client_of, course, student, member, exam):
    classmates = sit(start_attempt(member("classmate"), exam))
    set_terms(exam, closes=-60, attempts=1)
    load(course, "Ana Example")
    accommodate(exam, link(student, course.enrolments.get(user=None)), closes=from_now(10_000))
    sit(start_attempt(student, exam))
    delete(client_of(student))
    assert feedback_for(Attempt.objects.get(pk=classmates.pk)).solutions


def test_a_course_whose_only_member_leaves_cannot_be_joined(client_of, course, instructor, outsider):
    load(course, "Ana Example")
    codes = course.join_code, course.enrolments.get(user=None).claim_code
    invitation = course.invitations.create(role=Role.TA, name="A new TA")
    client, newcomer = client_of(instructor), client_of(outsider)
    assert "closes for good" in client.get(reverse("account_delete")).text
    assert "were deleted" in delete(client).text
    for code in codes:
        assert "No course has" in newcomer.post(reverse("courses:list"), {"code": code}).text
    assert newcomer.post(reverse("courses:invitation", args=[invitation.token])).status_code == 404


def test_an_operator_deletes_an_account(command, student):
    assert "No account" in command("delete-account", "nobody@example.edu", "--yes").output
    assert command("delete-account", "Student@example.edu", "--yes").exit_code == 0
    assert not User.objects.exists()


def test_accounts_without_an_address_join_a_course_and_are_shown_by_name(
    client, client_of, course, instructor, command
):
    _, user = (User.objects.create_user(None, name=name) for name in ("Bo Example", "Ana Example"))
    place = enrol(user, course)
    load(course, "Name,ID\nAna Example,0010001")
    row = course.enrolments.get(user=None)
    staff = client_of(instructor)
    pages = [staff.get(reverse("courses:person", args=[course.pk, who.pk])).text for who in (place, row)]
    client.force_login(user)
    pages.append(client.get(reverse("account")).text)
    for page in pages:
        assert "Ana Example" in page
        assert "None" not in page
    unlink(link(place, row))
    assert user.enrolments.get().email == ""
    assert command("delete-account", str(user.pk), "--yes").exit_code == 0
    assert User.objects.get(email=None).name == "Bo Example"


def test_without_a_password_deleting_takes_a_recent_sign_in(client, db, monkeypatch):
    client.force_login(User.objects.create_user(None, name="Ana Example"))
    assert download(client)["courses.User"][0]["name"] == "Ana Example"
    with monkeypatch.context() as later:
        later.setattr(proof, "FRESH_FOR", 0)
        assert "open Mockterm again" in client.post(reverse("account_delete"), {"is_sure": "on"}).text
    assert "required" in client.post(reverse("account_delete")).text
    assert "were deleted" in client.post(reverse("account_delete"), {"is_sure": "on"}, follow=True).text
    assert not User.objects.exists()


def test_a_recent_sign_in_does_not_stand_for_a_password(client_of, student):
    assert "required" in client_of(student).post(reverse("account_delete"), {"is_sure": "on"}).text
