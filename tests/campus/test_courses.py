from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from campus.models import Column, CourseLink
from courses.enrolment import remove
from courses.models import Course, Role
from exams.definition.edits import delete_exam, unpublish_exam
from exams.models import Exam
from mockterm.next_term.copies import copy_course
from tests.support.bank import QUIZ
from tests.support.database import while_uncommitted
from tests.support.exams import from_now, set_terms
from tests.support.launches import (
    CANVAS_TA,
    DEEP_LINKING,
    INSTRUCTOR,
    ROSTER,
    arrive_as_staff,
    deep_linking,
    launch,
    listed,
    path_of,
    place_of,
    press,
    words_of,
)
from tests.support.stand_in_lms import Reply

NEW_COURSE = {"title": "ML 101", "time_zone": "Europe/Dublin"}


def test_an_instructors_first_launch_makes_a_course(lms, platform):
    assert "not linked" in words_of(launch(lms, "ana"))
    lms.members = [listed("ana"), listed("ben"), listed("tessa", "Instructor")]
    form = arrive_as_staff(lms, "tessa")
    assert form.context["new"]["title"].value().title == "ML 101"
    linked = press(form, "Create and link it", **NEW_COURSE)
    course = CourseLink.objects.get().course
    assert (path_of(linked), place_of(linked).role) == (course.get_absolute_url(), Role.INSTRUCTOR)
    assert place_of(launch(lms, "ana")).course == course


def test_they_can_link_only_a_course_that_they_lead(lms, platform, instructor, outsider):
    lms.members = [listed("tessa", "Instructor")]
    sign_in = press(launch(lms, "tessa", roles=[INSTRUCTOR]), "Sign in")
    form = press(
        press(sign_in, "Sign in", login=instructor.email, password="correct horse"), "Yes, link them"
    )
    assert "Select a valid choice" in words_of(press(form, "Link it", place=outsider.pk))
    assert path_of(press(form, "Link it", place=instructor.pk)) == instructor.course.get_absolute_url()


def test_of_two_colleagues_at_once_the_second_joins_the_first(lms, platform):
    lms.members = [listed("tessa", "Instructor"), listed("tom", "Instructor")]
    for form in [arrive_as_staff(lms, "tessa"), arrive_as_staff(lms, "tom")]:
        assert place_of(press(form, "Create and link it", **NEW_COURSE)).role == Role.INSTRUCTOR
    assert Course.objects.count() == 1


def test_a_ta_cannot_link_a_course(lms, platform):
    lms.members = [listed("theo")]  # as Moodle lists a non-editing teacher
    assert "who can edit this course" in words_of(arrive_as_staff(lms, "theo"))
    assert "who can edit this course" in words_of(arrive_as_staff(lms, "theo", **{ROSTER: None}))
    assert "not linked" in words_of(arrive_as_staff(lms, "tara", CANVAS_TA))
    lms.trouble = lambda request: Reply(503)
    assert "could not say" in words_of(arrive_as_staff(lms, "theo"))


def test_an_activity_never_opens_another_courses_exam(lms, link, exam, outsider):
    theirs = outsider.course.exams.create(slug=exam.slug, source=QUIZ)
    assert "made for another course" in words_of(launch(lms, "ana", exam=theirs))
    assert "made for another course" in words_of(arrive_as_staff(lms, "theo", exam=theirs))
    assert (outsider.course.enrolments.count(), Column.objects.get().exam) == (1, None)


def test_next_terms_copy_takes_over_the_copied_activities_at_one_click(lms, link, exam, instructor):
    link.course = copy_course(instructor, "Next term", timedelta(0), with_staff=False)
    link.save()
    lms.members = [listed("tessa", "Instructor")]
    press(arrive_as_staff(lms, "tessa", exam=exam), "Use this course’s exams")
    copy = link.course.exams.get()
    assert (path_of(launch(lms, "ana", exam=exam)), Column.objects.get().exam) == (
        copy.get_absolute_url(),
        copy,
    )


def test_a_draft_and_a_deleted_exam_each_say_so(lms, link, exam):
    unpublish_exam(exam)
    assert "not published" in words_of(launch(lms, "ana", exam=exam))
    exam.delete()
    assert "not in the course" in words_of(launch(lms, "ana", exam=exam))


def test_deep_linking_from_a_frame_links_the_course_in_a_window_first(lms, platform):
    frame = launch(lms, "tessa", roles=[INSTRUCTOR], is_framed=True, **deep_linking(lms))
    assert "not finished yet" in words_of(press(frame, "Continue"))
    window = press(press(frame, "Open", Client()), "Continue")
    assert "press Continue" in words_of(press(window, "Create and link it", **NEW_COURSE))
    assert "Choose what to add" in words_of(press(frame, "Continue"))
    assert not frame.client.cookies


@pytest.mark.parametrize(("product", "points"), [("moodle", 100), ("canvas", 150)])
def test_an_exam_is_placed_with_its_points_and_dates(lms, link, exam, outsider, points):
    opens, closes = from_now(60).isoformat(), from_now(120).isoformat()
    set_terms(exam, opens=opens, closes=closes)
    exam.source = exam.source.replace("points: 12", "points: 50")
    exam.save()
    outsider.course.exams.create(slug="theirs", source=QUIZ)
    arrive_as_staff(lms, "theo")
    frame = launch(lms, "theo", roles=[INSTRUCTOR], is_framed=True, **deep_linking(lms))

    def answer_to(label, chosen):
        page = press(frame, label, chosen=chosen)
        assert f"form-action 'self' {lms.url}" in page["Content-Security-Policy"]
        return lms.verified(page.context["token"], audience=lms.issuer)

    answer = answer_to(f"Add to {link.platform}", ["/", "quiz", "theirs"])
    home, placed = answer[f"{DEEP_LINKING}content_items"]
    assert (answer[f"{DEEP_LINKING}data"], "lineItem" in home) == ("opaque", False)
    assert placed["lineItem"]["scoreMaximum"] == points
    assert (placed["available"], placed["submission"]) == ({"startDateTime": opens}, {"endDateTime": closes})
    assert placed["custom"] == {"mockterm_course": str(exam.course_id), "mockterm_exam": "quiz"}
    assert answer_to("Cancel", ["quiz"])[f"{DEEP_LINKING}content_items"] == []


def test_only_staff_see_what_can_be_placed(lms, link, exam):
    assert "Only a course’s teachers" in words_of(launch(lms, "ana", is_framed=True, **deep_linking(lms)))
    remove(place_of(arrive_as_staff(lms, "theo")))
    assert "Quiz" not in launch(lms, "theo", roles=[INSTRUCTOR], is_framed=True, **deep_linking(lms)).text


def test_unlinking_keeps_everyones_place_for_when_it_is_linked_again(lms, link, instructor, client_of):
    place = place_of(launch(lms, "ana"))
    page = client_of(instructor).get(reverse("campus:unlink", args=[link.course_id, link.pk]))
    assert "no longer opens" in words_of(press(page, "Unlink"))
    assert "not linked" in words_of(launch(lms, "ana"))
    link.save()
    assert place_of(launch(lms, "ana")) == place


def test_a_launch_while_the_course_is_unlinked_is_no_error(transactional_db, lms, link, squares):
    with while_uncommitted(lambda: CourseLink.objects.all().delete()):
        response = launch(lms, "ana", Client(raise_request_exception=False), exam=squares)
    assert response.status_code < 500


def test_a_launch_while_its_exam_is_deleted_is_no_error(transactional_db, lms, link, squares):

    launch(lms, "ana", column="9")
    with while_uncommitted(lambda: delete_exam(Exam.objects.get())):
        response = launch(lms, "ana", Client(raise_request_exception=False), exam=squares)
    assert response.status_code < 500
