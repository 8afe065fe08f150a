from datetime import timedelta
from decimal import Decimal

import pytest
from django.test import Client
from django.urls import reverse

from campus.models import Column, CourseLink
from courses.claims import suggest_links
from courses.enrolment import change_role, remove
from courses.models import Course, Enrolment, Role
from exams.definition.edits import unpublish_exam
from mockterm.next_term.copies import copy_course
from tests.support.bank import QUIZ
from tests.support.exams import from_now, set_terms
from tests.support.launches import (
    CANVAS_TA,
    DEEP_LINKING,
    INSTRUCTOR,
    ROSTER,
    deep_linking,
    launch,
    listed,
    path_of,
    press,
    user_of,
    words_of,
)
from tests.support.rosters import load
from tests.support.stand_in_lms import Reply

NEW_COURSE = {"title": "ML 101", "time_zone": "Europe/Dublin"}


def arrive_as_staff(lms, login, roles=(INSTRUCTOR,), **changes):
    response = launch(lms, login, roles=roles, **changes)
    return press(response, "Continue") if "first visit" in response.text else response


def place_of(response):
    return user_of(response).enrolments.get()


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


def test_a_ta_there_is_never_an_instructor_here(lms, link, instructor):
    lms.members = [listed("theo"), listed("tom", "Instructor"), listed("tara", "Instructor")]
    assert place_of(arrive_as_staff(lms, "theo")).role == Role.TA
    assert place_of(arrive_as_staff(lms, "tara", CANVAS_TA)).role == Role.TA
    assert place_of(arrive_as_staff(lms, "tom")).role == Role.INSTRUCTOR
    assert place_of(arrive_as_staff(lms, "tom", CANVAS_TA)).role == Role.TA
    lms.trouble = lambda request: Reply(503)
    assert place_of(arrive_as_staff(lms, "unknown")).role == Role.TA


def test_a_role_that_was_changed_here_stands(lms, link):
    place = place_of(arrive_as_staff(lms, "theo"))
    for role in Role.INSTRUCTOR, Role.TA:
        link.course.enrolments.get_or_create(role=Role.INSTRUCTOR, user=None)
        change_role(place, role)
        assert place_of(arrive_as_staff(lms, "theo")).role == role


def test_staff_who_come_as_a_student_get_no_staff_pages_and_lose_no_role(lms, link):
    place = place_of(arrive_as_staff(lms, "theo"))
    response = launch(lms, "theo")
    assert "says that you are a student" in words_of(response)
    assert not user_of(response).is_authenticated
    assert place_of(arrive_as_staff(lms, "theo")).role == place.role == Role.TA


def test_a_launch_neither_undoes_a_removal_nor_joins_an_archived_course(lms, link):
    remove(place_of(launch(lms, "ana")))
    assert "You were removed" in words_of(launch(lms, "ana"))
    load(link.course, "Name,Email\nBen Example,ben@example.edu")
    remove(link.course.enrolments.get(name="Ben Example"))
    assert "You were removed" in words_of(launch(lms, "ben"))
    Course.objects.update(is_archived=True)
    assert "archived" in words_of(launch(lms, "cy"))
    assert not Enrolment.objects.filter(is_active=True).exists()


def test_a_student_takes_their_row_of_the_roster_and_its_extra_time(lms, link):
    load(link.course, "Name,Student ID,Section\nAna Example,0012,B")
    link.course.enrolments.update(time_multiplier=Decimal("1.5"))
    place = place_of(launch(lms, "ana", student_id="0012"))
    assert (place.section, place.time_multiplier, link.course.enrolments.count()) == ("B", 1.5, 1)


def test_a_row_that_may_be_another_students_is_left_to_the_instructor(lms, link):
    load(link.course, "Name,Student ID,Email\nAna Example,0012,ana@example.edu")
    place = place_of(launch(lms, "mallory", student_id="0012"))
    assert place.is_self_declared
    assert [each.account for each in suggest_links(link.course)] == [place]
    assert not place_of(launch(lms, "ana", student_id="0012")).is_self_declared


def test_an_activity_never_opens_another_courses_exam(lms, link, exam, outsider):
    theirs = outsider.course.exams.create(slug=exam.slug, source=QUIZ)
    assert "made for another course" in words_of(launch(lms, "ana", exam=theirs))
    assert "made for another course" in words_of(arrive_as_staff(lms, "theo", exam=theirs))
    assert (outsider.course.enrolments.count(), Column.objects.count()) == (1, 0)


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
    window = press(press(frame, "Open Mockterm", Client()), "Continue")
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
