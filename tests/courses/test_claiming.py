from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from courses.claims import link, suggest_links, unlink
from courses.enrolment import Refused, remove
from courses.models import User
from tests.support.exams import url_of
from tests.support.rosters import load


@pytest.fixture
def row(course):
    load(course, "Name,Login,ID,Section\nAna Example,student,0010001,A1")
    return course.enrolments.get(student_id="0010001")


def newcomer(name):
    client = Client()
    client.force_login(User.objects.create_user(f"{name}@elsewhere.org", name=name))
    return client


def enter(client, code):
    return client.post(reverse("courses:list"), {"code": code}, follow=True)


def test_a_personal_code_gives_the_row_once(row, course):
    assert "on the roster as Ana Example" in enter(newcomer("ana"), row.claim_code.lower()).text
    assert "No course has this code" in enter(newcomer("other"), row.claim_code).text
    assert course.enrolments.get().user.name == "ana"


@pytest.mark.parametrize("code", ["0010001", "student", "-"])
def test_an_id_is_no_code(row, course, student, code):
    assert "No course has this code" in enter(newcomer("other"), code).text


def test_a_student_who_worked_before_the_roster_keeps_the_work_and_gains_the_extra_time(
    row, course, attempt, student, client_of
):
    row.accommodations.create(exam=attempt.exam, extra_minutes=30)
    enter(client_of(student), row.claim_code)
    place = course.enrolments.get()
    assert (place.user, place.name, place.student_id) == (student.user, "Ana Example", "0010001")
    assert (place.attempts.get(), place.accommodations.get().extra_minutes) == (attempt, 30)
    assert load(course, "Name,ID\nAna Example,0010001").unchanged == [place]


def test_clashing_extra_time_is_not_settled_silently(row, course, student, exam):
    for place in (row, student):
        place.accommodations.create(exam=exam, extra_minutes=place.pk)
    with pytest.raises(Refused, match="clashing accommodations"):
        link(student, row)
    assert course.enrolments.count() == 2


def test_a_code_does_not_help_the_removed_the_staff_or_the_placed(row, course, member, ta, client_of):
    remove(removed := member("removed"))
    load(course, "placed@x.edu")
    placed = link(member("placed"), course.enrolments.get(email="placed@x.edu"))
    for someone, message in [(removed, "were removed"), (ta, "a place"), (placed, "a place")]:
        assert message in enter(client_of(someone), row.claim_code).text
    remove(row)
    assert "were removed" in enter(newcomer("ana"), row.claim_code).text
    assert course.enrolments.get(student_id="0010001").user is None


def test_an_instructor_approves_a_suggested_link(row, course, student, instructor, client_of):
    browse, address = client_of(instructor), reverse("courses:links", args=[course.pk])
    [suggestion] = browse.get(address).context["suggestions"]
    browse.post(address)
    assert course.enrolments.get(student_id="0010001").user is None
    browse.post(address, {"pair": suggestion.key})
    assert course.enrolments.get(student_id="0010001") == student


def test_nothing_is_suggested_when_two_accounts_resemble_one_row(row, course, student, member):
    member("0010001")
    assert suggest_links(course) == []


def test_an_instructor_links_by_id(row, course, member, instructor, client_of):
    address = reverse("courses:change_person", args=[course.pk, (account := member("nickname")).pk])
    browse = client_of(instructor)
    assert "Nobody on the roster" in browse.post(address, {"action": "link", "row": "7"}, follow=True).text
    browse.post(address, {"action": "link", "row": "0010001"})
    assert course.enrolments.get(student_id="0010001") == account


def test_unlinking_frees_the_row_and_leaves_the_work_with_the_account(row, course, attempt, student):
    unlink(link(student, row))
    account, freed = course.enrolments.order_by("pk")
    assert (account.name, account.student_id, account.attempts.get()) == ("student", "", attempt)
    assert (freed.name, freed.user, account.is_self_declared) == ("Ana Example", None, True)
    assert freed.claim_code not in ("", row.claim_code)


def test_only_instructors_see_personal_codes(row, course, instructor, ta, client_of):
    page, codes = (
        reverse("courses:person", args=[course.pk, row.pk]),
        reverse("courses:claim_codes", args=[course.pk]),
    )
    assert row.claim_code in client_of(instructor).get(page).text
    assert row.claim_link in client_of(instructor).get(codes).getvalue().decode()
    assert row.claim_code not in client_of(ta).get(page).text
    assert client_of(ta).get(codes).status_code == 403


def test_guessing_is_limited_for_an_account_but_not_for_its_lecture_hall(course):
    guesser = newcomer("guesser")
    assert [enter(guesser, "WRONG").status_code for _ in range(11)] == [200] * 10 + [429]
    for number in range(15):
        newcomer(f"s{number}").post(reverse("courses:list"), {"code": course.join_code})
    assert course.enrolments.count() == 15


def test_guessing_is_limited_for_an_address_however_many_accounts_it_has(db, settings):
    lanes = settings.JOIN_LANES
    settings.ACCOUNT_RATE_LIMITS = {f"join_course_{lane}": "1/m/ip" for lane in range(lanes)}
    statuses = [enter(newcomer(f"s{number}"), "WRONG").status_code for number in range(lanes + 2)]
    assert statuses == [200] * lanes + [429] * 2


def test_extra_time_from_the_roster_reaches_an_exam_in_progress(row, attempt, student):
    row.accommodations.create(exam=attempt.exam, extra_minutes=30)
    link(student, row)
    assert student.attempts.get().deadline == attempt.deadline + timedelta(minutes=30)


def test_extra_time_on_a_row_is_not_in_effect_until_the_account_is_linked(
    row, attempt, student, ta, client_of
):
    browse, address = client_of(ta), url_of("accommodations", attempt.exam)
    page = browse.post(address, {"student": row.pk, "extra_minutes": 30}, follow=True).text
    account = reverse("courses:person", args=[row.course_id, student.pk])
    assert ("Saved" in page, "Not in effect yet" in page) == (False, True)
    assert account in browse.get(address).text
    assert account in browse.get(reverse("courses:person", args=[row.course_id, row.pk])).text
    link(student, row)
    assert "Not in effect" not in browse.get(address).text


def test_the_same_extra_time_on_the_row_and_the_account_is_no_clash(row, student, exam):
    for place in (row, student):
        place.accommodations.create(exam=exam, extra_minutes=30)
    assert link(student, row).accommodations.get().extra_minutes == 30


def test_the_rows_extra_time_outlives_a_wrong_link(row, student, exam, member):
    row.accommodations.create(exam=exam, extra_minutes=30)
    unlink(link(student, row))
    freed = row.course.enrolments.get(user=None)
    assert link(member("ana"), freed).accommodations.get().extra_minutes == 30
