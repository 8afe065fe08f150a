from datetime import date

import pytest
from django.urls import reverse

from tests.support.exams import hidden_fields
from tests.support.rosters import GRADEBOOKS, load


@pytest.fixture
def change(client_of, instructor):
    def post(place, action, by=instructor, **fields):
        address = reverse("courses:change_person", args=[by.course_id, place.pk])
        response = client_of(by).post(address, {"action": action, **fields}, follow=True)
        place.refresh_from_db()
        return response

    return post


def test_a_ta_finds_students_but_has_nothing_to_press(course, ta, student, client_of):
    load(course, GRADEBOOKS["canvas"])
    address = reverse("courses:people", args=[course.pk])
    page = client_of(ta).get(address, {"q": "ana a1"})
    assert [place.name for place in page.context["page"]] == ["Ana Example"]
    assert "Renew" not in page.text
    assert list(client_of(ta).get(address, {"show": "unlinked"}).context["page"]) == [student]
    assert client_of(student).get(address).status_code == 403


@pytest.mark.parametrize("name", ["settings", "renew_join_code", "invite", "roster", "links"])
def test_only_instructors_change_things(name, course, ta, outsider, client_of):
    address = reverse(f"courses:{name}", args=[course.pk])
    assert [client_of(someone).post(address).status_code for someone in (ta, outsider)] == [403, 404]


def test_a_removed_student_is_shut_out_until_restored_with_their_work(
    change, attempt, student, course, client_of
):
    browse = client_of(student)
    change(student, "remove", confirmed=hidden_fields(change(student, "remove"))["confirmed"])
    assert browse.get(attempt.get_absolute_url()).status_code == 404
    assert "were removed" in browse.post(reverse("courses:list"), {"code": course.join_code}).text
    change(student, "restore")
    assert browse.get(attempt.get_absolute_url()).status_code == 200


def test_neither_a_ta_nor_an_outsider_removes_anyone(change, student, ta, outsider):
    assert [change(student, "remove", by=someone).status_code for someone in (ta, outsider)] == [403, 404]
    assert student.is_active


def test_the_last_instructor_can_go_only_once_there_is_another(change, instructor, ta):
    assert "only instructor" in change(instructor, "remove").text
    assert "only instructor" in change(instructor, "role", role="ta").text
    assert (instructor.is_active, instructor.role) == (True, "instructor")
    change(ta, "role", role="instructor")
    assert change(instructor, "remove").status_code == 200
    assert "only instructor" in change(ta, "remove", by=ta).text
    assert (instructor.is_active, ta.is_active) == (False, True)


def test_a_renewed_join_code_shuts_out_the_old_one(course, instructor, outsider, client_of):
    client_of(instructor).post(reverse("courses:renew_join_code", args=[course.pk]))
    assert (
        "No course has" in client_of(outsider).post(reverse("courses:list"), {"code": course.join_code}).text
    )


def test_settings(course, instructor, client_of):
    address, browse = reverse("courses:settings", args=[course.pk]), client_of(instructor)
    fields = {"title": "Statistics", "time_zone": "America/Edmonton", "exam_date": "2027-03-04"}
    browse.post(address, fields)
    assert "valid choice" in browse.post(address, {**fields, "time_zone": "../etc"}).text
    course.refresh_from_db()
    assert (course.title, course.zone.key, course.exam_date) == (
        "Statistics",
        "America/Edmonton",
        date(2027, 3, 4),
    )
    assert 'value="2027-03-04"' in browse.get(address).text


def test_a_stale_settings_page_changes_only_what_was_changed_on_it(course, instructor, client_of):
    address, browse = reverse("courses:settings", args=[course.pk]), client_of(instructor)
    stale = hidden_fields(browse.get(address)) | {"title": "Statistics", "time_zone": "UTC", "exam_date": ""}
    browse.post(address, {"title": course.title, "time_zone": "Asia/Tokyo", "exam_date": "2027-03-04"})
    browse.post(address, stale)
    course.refresh_from_db()
    assert (course.title, course.time_zone, course.exam_date) == (
        "Statistics",
        "Asia/Tokyo",
        date(2027, 3, 4),
    )
