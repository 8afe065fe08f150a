from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from exams.definition.edits import delete_exam, save_exam
from exams.definition.terms import terms_for, terms_of
from exams.models import Attempt, Exam
from exams.sitting.attempts import NotAllowed, close_attempt, start_attempt
from exams.sitting.deadlines import accommodate, set_multiplier
from questions.models import Variant
from tests.support.bank import QUIZ, set_deadline
from tests.support.database import while_uncommitted
from tests.support.exams import from_now, post_confirmed, quiz_with, set_terms, url_of


def minutes_left(attempt):
    attempt.refresh_from_db()
    return round(attempt.seconds_left / 60)


@pytest.mark.parametrize(
    ("terms", "says"),
    [({"opens": 5}, "This exam opens on"), ({"closes": -1}, "This exam closed on")],
)
def test_nobody_starts_outside_the_window(student, exam, client_of, terms, says):
    set_terms(exam, **terms)
    page = client_of(student).post(url_of("start", exam), follow=True).text
    assert says in page
    assert "Start the exam" not in page
    assert not Attempt.objects.exists()


def test_a_late_start_is_told_and_given_the_time_that_is_left(student, exam, client_of):
    set_terms(exam, closes=4)
    assert "<strong>3 minutes</strong>" in client_of(student).get(exam.get_absolute_url()).text
    assert start_attempt(student, exam).deadline == exam.spec.closes


def test_attempts_run_out_but_an_open_one_is_continued(student, exam):
    set_terms(exam, attempts=1)
    attempt = start_attempt(student, exam)
    assert start_attempt(student, exam) == attempt
    close_attempt(attempt.pk)
    with pytest.raises(NotAllowed, match="your one attempt"):
        start_attempt(student, exam)
    accommodate(exam, student, extra_attempts=1)
    assert start_attempt(student, exam) != attempt


@pytest.mark.parametrize(
    ("opens", "closes", "hours", "utc"),
    [
        ("2027-03-14 01:00", "2027-03-14 04:00", 2, datetime(2027, 3, 14, 8, tzinfo=UTC)),
        ("2027-11-07 00:00", "2027-11-07 03:00", 4, datetime(2027, 11, 7, 6, tzinfo=UTC)),
        ("2027-11-07 01:30-06:00", "2027-11-07 01:30-07:00", 1, datetime(2027, 11, 7, 7, 30, tzinfo=UTC)),
    ],
)
def test_a_window_across_a_clock_change_has_its_real_length(exam, opens, closes, hours, utc):
    exam.course.time_zone = "America/Edmonton"
    set_terms(exam, opens=opens, closes=closes)
    terms = terms_of(exam)
    assert (terms.opens, terms.closes - terms.opens) == (utc, timedelta(hours=hours))


def test_extra_minutes_are_real_minutes_when_the_clocks_change(student, exam):
    exam.course.time_zone = "America/Edmonton"
    set_terms(exam, closes="2027-11-07 00:45")
    accommodate(exam, student, extra_minutes=90)
    assert terms_for(student, exam).closes == datetime(2027, 11, 7, 8, 15, tzinfo=UTC)


def test_a_preview_ignores_the_terms_and_counts_no_deal(ta, exam, django_capture_on_commit_callbacks):
    exam.published = False
    set_terms(exam, closes=-5, attempts=1)
    close_attempt(start_attempt(ta, exam).pk)
    with django_capture_on_commit_callbacks(execute=True):
        preview = start_attempt(ta, exam)
    assert (preview.purpose, minutes_left(preview)) == ("preview", 10)
    assert not Variant.objects.filter(times_dealt__gt=0).exists()


def test_extra_time_reaches_one_open_attempt_past_the_closing_time(student, member, ta, exam, client_of):
    set_terms(exam, closes=10)
    attempt, other = start_attempt(student, exam), start_attempt(member("other"), exam)
    page = client_of(ta).post(
        url_of("accommodations", exam), {"student": student.pk, "extra_minutes": 20}, follow=True
    )
    assert "Their open attempt now ends" in page.text
    assert (minutes_left(attempt), minutes_left(other)) == (30, 10)


def test_taking_extra_time_back_leaves_five_minutes(student, ta, exam, attempt, client_of):
    accommodate(exam, student, extra_minutes=60)
    Attempt.objects.update(started_at=from_now(-30), deadline=from_now(40))
    post_confirmed(client_of(ta), f"{url_of('accommodations', exam)}?student={student.pk}")
    assert (exam.accommodations.count(), minutes_left(attempt)) == (0, 5)


@pytest.mark.parametrize(
    ("edit", "given", "left"),
    [
        ({"minutes": 30}, {"extra_minutes": 10}, 70),
        ({"minutes": 30}, {"extra_attempts": 1}, 60),
        ({"closes": 20}, {"extra_minutes": 10}, 70),
        ({"closes": 20}, {"closes": 40}, 60),
        ({"closes": 20}, {"closes": 500}, 60),
    ],
)
def test_giving_time_takes_none_after_an_exam_was_shortened(student, exam, edit, given, left):
    def edit_to(minutes=60, closes=100):
        source = quiz_with(closes=closes, attempts=1).replace("minutes: 10", f"minutes: {minutes}")
        save_exam(exam, source, Exam.objects.get().revision)

    edit_to()
    attempt = start_attempt(student, exam)
    edit_to(**edit)
    if "closes" in given:
        given = {"closes": from_now(given["closes"])}
    accommodate(exam, student, **given)
    assert minutes_left(attempt) == left
    if "closes" not in given:
        accommodate(exam, student)
        assert minutes_left(attempt) == 60


def test_an_earlier_closing_time_for_one_student_reaches_their_attempt(student, exam, attempt):
    accommodate(exam, student, closes=from_now(7))
    assert minutes_left(attempt) == 7


def test_extra_time_does_not_reopen_an_attempt_that_ran_out(student, exam, attempt):
    set_deadline(attempt, -60)
    accommodate(exam, student, extra_minutes=60)
    assert minutes_left(attempt) == -1


def test_another_window_is_for_that_student_alone(student, member, ta, exam, client_of):
    exam.course.time_zone = "Asia/Tokyo"
    exam.course.save()
    set_terms(exam, opens=-120, closes=-60)
    closes = f"{from_now(60).astimezone(exam.course.zone):%Y-%m-%dT%H:%M}"
    client_of(ta).post(url_of("accommodations", exam), {"student": student.pk, "closes": closes})
    assert abs(exam.accommodations.get().closes - from_now(60)) < timedelta(minutes=2)
    assert minutes_left(start_attempt(student, exam)) == 10
    with pytest.raises(NotAllowed):
        start_attempt(member("other"), exam)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ({"opens": "2100-01-01T09:00"}, "Set both times"),
        ({"closes": "9999-12-31T23:59"}, "Enter a date and a time"),
        ({"extra_attempts": 1}, "any number of attempts"),
        ({"extra_minutes": -5}, "greater than or equal to 0"),
    ],
)
def test_an_accommodation_that_makes_no_sense_is_refused(student, ta, exam, client_of, data, says):
    set_terms(exam, closes=60)
    assert says in client_of(ta).post(url_of("accommodations", exam), {"student": student.pk, **data}).text
    assert not exam.accommodations.exists()


@pytest.mark.parametrize(("multiplier", "is_refused"), [(1, False), (2, True)])
def test_zero_minutes_are_refused_if_they_would_seem_to_cancel_a_multiplier(
    course, student, ta, exam, client_of, multiplier, is_refused
):
    set_terms(exam, attempts=1)
    set_multiplier(course, [student], multiplier)
    form = {"student": student.pk, "extra_minutes": 0, "extra_attempts": 1}
    page = client_of(ta).post(url_of("accommodations", exam), form).text
    assert ("does not cancel" in page, exam.accommodations.exists()) == (is_refused, not is_refused)


def test_an_accommodation_is_not_replaced_unseen(student, ta, exam, client_of):
    accommodate(exam, student, extra_minutes=15)
    page = client_of(ta).post(url_of("accommodations", exam), {"student": student.pk, "extra_minutes": 5})
    assert "terms of their own already" in page.text
    assert exam.accommodations.get().extra_minutes == 15


def test_only_staff_give_extra_time_and_only_to_their_students(
    student, ta, outsider, member, exam, client_of
):
    url, data = url_of("accommodations", exam), {"student": student.pk, "extra_minutes": 5}
    assert [client_of(who).post(url, data).status_code for who in (student, outsider)] == [403, 404]
    client_of(ta).post(url, data | {"student": member("stranger", course=outsider.course).pk})
    assert not exam.accommodations.exists()


@pytest.mark.parametrize(("minutes", "left"), [(25, 25), (1, 10)])
def test_an_edit_adds_time_to_an_open_attempt_but_takes_none(exam, attempt, minutes, left):
    save_exam(exam, QUIZ.replace("minutes: 10", f"minutes: {minutes}"), exam.revision)
    assert minutes_left(attempt) == left


def test_removing_the_time_limit_frees_an_open_attempt(exam, attempt):
    save_exam(exam, QUIZ.replace("minutes: 10\n", ""), exam.revision)
    assert Attempt.objects.get().deadline is None


def test_an_untimed_attempt_ends_at_a_closing_time_that_is_added(exam, attempt):
    Attempt.objects.update(deadline=None)
    save_exam(exam, quiz_with(closes=40), exam.revision)
    assert minutes_left(attempt) == 40


@pytest.mark.django_db(transaction=True)
def test_an_attempt_begun_during_an_edit_has_the_new_terms(student, exam):
    longer = exam.source.replace("minutes: 10", "minutes: 30")
    with while_uncommitted(lambda: save_exam(exam, longer, replaces=exam.revision)):
        attempt = start_attempt(student, exam)
    assert attempt.deadline - attempt.started_at == timedelta(minutes=30)


@pytest.mark.django_db(transaction=True)
def test_an_exam_that_is_being_deleted_cannot_be_started(student, exam):
    with while_uncommitted(lambda: delete_exam(Exam.objects.get())), pytest.raises(NotAllowed):
        start_attempt(student, exam)


def test_a_change_of_time_zone_moves_the_deadlines_with_the_closing_time(
    student, instructor, exam, client_of
):
    set_terms(exam, closes=f"{from_now(5):%Y-%m-%d %H:%M}")
    attempt = start_attempt(student, exam)
    fields = {"title": "Machine Learning", "time_zone": "America/Chicago"}
    post_confirmed(client_of(instructor), reverse("courses:settings", args=[exam.course_id]), fields)
    attempt.refresh_from_db()
    assert attempt.deadline - attempt.started_at == timedelta(minutes=10)
