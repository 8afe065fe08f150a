from decimal import Decimal

from django.test import Client

from campus.models import Column
from courses.claims import claim, suggest_links
from courses.enrolment import change_role, remove
from courses.models import Course, Enrolment, Role
from tests.support.database import at_once
from tests.support.launches import (
    CANVAS_TA,
    INSTRUCTOR,
    arrive_as_staff,
    deep_linking,
    launch,
    listed,
    place_of,
    press,
    user_of,
    words_of,
)
from tests.support.rosters import load
from tests.support.stand_in_lms import Reply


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


def test_a_typed_id_alone_does_not_take_a_row_with_another_name(lms, link):
    load(link.course, "Name,Student ID\nAna Lopez,0012")
    link.course.enrolments.update(time_multiplier=Decimal("1.5"))
    place = place_of(launch(lms, "mallory", student_id="0012"))
    assert (place.name, place.time_multiplier) == ("Mallory Example", 1)


def test_a_moodle_teacher_who_can_no_longer_edit_is_no_longer_an_instructor(lms, link, instructor):
    lms.members = [listed("tom", "Instructor")]
    assert place_of(arrive_as_staff(lms, "tom")).role == Role.INSTRUCTOR
    lms.members = [listed("tom")]
    assert place_of(arrive_as_staff(lms, "tom")).role == Role.TA


def test_a_roster_that_failed_once_does_not_leave_a_teacher_a_ta_for_good(lms, link):
    lms.members = [listed("tom", "Instructor")]
    lms.trouble = lambda request: Reply(503) if request.service == "memberships" else None
    arrive_as_staff(lms, "tom")
    lms.trouble = lambda request: None
    launch(lms, "tom", roles=[INSTRUCTOR], is_framed=True, **deep_linking(lms))
    assert place_of(arrive_as_staff(lms, "tom")).role == Role.INSTRUCTOR


def test_a_role_that_was_lowered_here_outlasts_linking_again(lms, link, instructor):
    lms.members = [listed("tom", "Instructor")]
    change_role(place_of(arrive_as_staff(lms, "tom")), Role.TA)
    link.delete()
    link.save()
    assert place_of(arrive_as_staff(lms, "tom")).role == Role.TA


def test_a_stale_frame_does_not_give_back_a_role_that_the_platform_took(lms, link, instructor):
    left_open = launch(lms, "ana", is_framed=True, roles=CANVAS_TA)  # a TA by mistake
    place = place_of(launch(lms, "ana"))  # and now a student
    assert place.role == Role.STUDENT
    press(left_open, "Open Mockterm", Client())
    place.refresh_from_db()
    assert place.role == Role.STUDENT


def test_a_personal_code_still_works_after_a_launch_that_found_no_row(lms, link):
    load(link.course, "Name,Email\nZoe Real,zoe@example.edu")
    row = link.course.enrolments.get()
    link.course.enrolments.update(time_multiplier=Decimal("1.5"))
    zoe = user_of(launch(lms, "zoe", name=None, email=None))
    row.refresh_from_db()
    assert claim(row, zoe).time_multiplier == Decimal("1.5")


def test_a_row_that_resembles_a_newcomer_is_suggested(lms, link):
    load(link.course, "Name,Email\nRobert Smith,bsmith@example.edu")
    launch(lms, "bsmith", name="Bob Smith", email="bsmith@students.example.edu")
    assert len(suggest_links(link.course)) == 1


def test_the_only_instructor_who_becomes_a_ta_there_still_gets_in(lms, link):
    lms.members = [listed("tom", "Instructor")]
    arrive_as_staff(lms, "tom")
    response = arrive_as_staff(lms, "tom", CANVAS_TA)
    assert user_of(response).is_authenticated, words_of(response)


def test_two_tabs_of_a_first_launch_make_one_place(transactional_db, lms, link, squares):
    load(link.course, "Name,Email\nAna Example,ana@example.edu")
    statuses = at_once(lambda login: launch(lms, login, exam=squares).status_code, "ana", "ana", "ben", "cy")
    assert (statuses, Enrolment.objects.count(), Column.objects.count()) == ([200] * 4, 3, 1)


def test_a_site_administrator_needs_no_roster_to_be_an_instructor(lms, link):
    administrator = "http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"
    assert place_of(arrive_as_staff(lms, "admin", [INSTRUCTOR, administrator])).role == Role.INSTRUCTOR
