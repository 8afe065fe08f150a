from datetime import timedelta
from decimal import Decimal

import pytest
from django.urls import reverse

from courses.claims import claim, link, unlink
from courses.models import Enrolment, User
from courses.roster.undo import last_import, undo_import
from exams.definition.terms import terms_for
from exams.grades.release_policy import feedback_by_exam, last_closing_times
from exams.sitting.attempts import NotAllowed, start_attempt
from exams.sitting.deadlines import accommodate, set_multiplier, set_window
from tests.support.exams import from_now, post_confirmed, set_terms, url_of
from tests.support.rosters import load

HALF_AGAIN = Decimal("1.5")


@pytest.fixture
def page(course):
    return reverse("exams:multipliers", args=[course.pk])


def terms(student, exam):
    return terms_for(Enrolment.objects.get(pk=student.pk), exam)


def minutes_of(attempt):
    attempt.refresh_from_db()
    return (attempt.deadline - attempt.started_at) / timedelta(minutes=1)


def in_section(student, section):
    load(student.course, f"Name,Email,Section\n{student},{student.email},{section}")
    return link(student, student.course.enrolments.get(user=None))


def test_a_pasted_list_is_matched_as_a_roster_is(course, exam, student, member, ta, client_of, page):
    load(course, "Name,Email,Student ID\nZoë Park,zp@example.edu,1001\nAl Wu,aw@example.edu,1002")
    other = member("other")
    people = "1002\r\n\r\nPark, Zoe\r\nSTUDENT@example.edu"
    response = client_of(ta).post(page, {"people": people, "multiplier": "1.25"}, follow=True)
    assert "3 students have 1.25 times the usual time" in response.text
    assert response.text.count("Yet to join") == 2
    assert (terms(student, exam).minutes, terms(other, exam).minutes) == (13, 10)


@pytest.mark.parametrize(
    ("people", "multiplier", "error"),
    [
        ("student@example.edu\nnobody@example.edu", "2", "Line 2: no student in the course fits"),
        ("ta@example.edu", "2", "Line 1: no student in the course fits"),
        (" ", "2", "Name at least one student"),
        ("student@example.edu", "0.5", "greater than or equal to 1"),
        ("student@example.edu", "150", "less than or equal to 5"),
    ],
)
def test_a_bad_list_changes_nobody(course, student, ta, client_of, page, people, multiplier, error):
    assert error in client_of(ta).post(page, {"people": people, "multiplier": multiplier}).text
    assert not course.enrolments.exclude(time_multiplier=1).exists()


def test_an_open_attempt_gains_at_once_and_loses_only_when_confirmed(attempt, student, ta, client_of, page):
    client = client_of(ta)
    for _ in range(2):
        client.post(page, {"student": student.pk, "multiplier": "2"})
        assert minutes_of(attempt) == 20
    removal = {"student": student.pk, "multiplier": "1"}
    assert "Their open attempt ends sooner" in client.post(page, removal).text
    assert minutes_of(attempt) == 20
    post_confirmed(client, page, removal)
    assert minutes_of(attempt) == 10


def test_a_start_reads_a_multiplier_that_was_set_after_its_request_began(course, exam, student):
    set_multiplier(course, [student], HALF_AGAIN)
    assert minutes_of(start_attempt(student, exam)) == 15


def test_only_extra_minutes_at_an_exam_override_the_multiplier(course, exam, student):
    set_terms(exam, attempts=1, closes=60)
    set_multiplier(course, [student], HALF_AGAIN)
    accommodate(exam, student, extra_attempts=1)
    assert (terms(student, exam).minutes, terms(student, exam).attempts) == (15, 2)
    assert terms(student, exam).closes == exam.spec.closes + timedelta(minutes=5)
    accommodate(exam, student, extra_minutes=2)
    assert terms(student, exam).minutes == 12


def test_a_rows_multiplier_follows_it_to_its_account_and_back(course, exam, attempt, student):
    load(course, "Name,Email\nAda,ada@example.edu\nBo,bo@example.edu")
    ada, bo = course.enrolments.filter(user=None).order_by("name")
    set_multiplier(course, [ada, bo], HALF_AGAIN)
    assert undo_import(last_import(course)).deleted == []
    assert minutes_of(start_attempt(claim(bo, User.objects.create_user("bo@example.edu")), exam)) == 15
    link(student, ada)
    assert minutes_of(attempt) == 15
    unlink(student)
    assert course.enrolments.get(user=None).time_multiplier == HALF_AGAIN


def test_marks_wait_for_a_multiplier_and_for_a_sections_window(course, exam, student):
    set_terms(exam, closes=-2)
    assert feedback_by_exam([exam])[exam.pk].solutions
    set_multiplier(course, [student], HALF_AGAIN)
    assert not feedback_by_exam([exam])[exam.pk].solutions
    closes = from_now(90)
    set_window(exam, "Evening", from_now(30), closes)
    assert last_closing_times([exam]) == {exam.pk: closes}
    in_section(student, "Evening")
    assert last_closing_times([exam]) == {exam.pk: closes + timedelta(minutes=5)}


def test_a_section_gets_a_window_in_one_form_and_is_shown_first(exam, student, member, ta, client_of):
    student, other = in_section(student, "Evening"), member("other")
    client, address = client_of(ta), url_of("accommodations", exam)
    form = {"window-section": "Evening", "window-opens": "2199-01-01T18:00"}
    assert "A window needs both times" in client.post(address, form).text
    assert "must close after" in client.post(address, form | {"window-closes": "2199-01-01T17:00"}).text
    form["window-closes"] = "2199-01-01T19:00"
    assert client.post(address, form).text.count("They cannot start it until") == 1
    assert "shows its solutions at once" in post_confirmed(client, address, form).text
    with pytest.raises(NotAllowed, match="opens on"):
        start_attempt(student, exam)
    assert start_attempt(other, exam).is_open
    post_confirmed(client, address, {"window-section": "Evening"})
    assert start_attempt(student, exam).is_open


def test_a_students_own_times_override_their_sections(exam, student):
    student = in_section(student, '"Lab 1, Lab 2"')
    early, middle, late, last = map(from_now, (10, 20, 30, 40))
    set_window(exam, "Lab 2", middle, late)
    accommodate(exam, student, closes=last)
    assert (terms(student, exam).opens, terms(student, exam).closes) == (middle, last)
    accommodate(exam, student, closes=early)
    assert (terms(student, exam).opens, terms(student, exam).closes) == (None, early)


def test_a_change_of_section_can_lengthen_an_open_attempt_but_not_cut_it(course, exam, student):
    student = in_section(student, "Short")
    set_window(exam, "Short", from_now(-5), from_now(7))
    set_window(exam, "Long", from_now(-5), from_now(60))
    attempt = start_attempt(student, exam)
    assert minutes_of(attempt) <= 7
    for section in "Long", "Short":
        load(course, f"Email,Section\n{student.email},{section}")
        assert minutes_of(attempt) == 10


def test_an_import_that_moves_a_student_out_of_their_window_asks_first(
    course, exam, student, instructor, client_of
):
    student, client = in_section(student, "Evening"), client_of(instructor)
    set_window(exam, "Morning", from_now(-90), from_now(-30))
    text = f"Email,Section\n{student.email},Morning"
    preview = client.post(reverse("courses:roster", args=[course.pk]), {"text": text}, follow=True)
    response = client.post(preview.request["PATH_INFO"], {"previewed": preview.context["plan"].fingerprint})
    assert "It closes at once" in response.text
    assert not terms(student, exam).is_over
