import pytest
from click.testing import CliRunner
from django.test import Client
from django.urls import reverse

from campus.models import Identity, Member
from courses.enrolment import remove
from courses.models import Course, User
from exams.sitting.attempts import start_attempt
from mockterm.cli import main
from practice.assignments.worksheets import start_worksheet
from tests.support.assignments import source_of
from tests.support.bank import QUIZ, sit
from tests.support.launches import (
    CANVAS_TA,
    arrive_as_staff,
    launch,
    path_of,
    place_of,
    press,
    user_of,
    words_of,
)
from tests.support.regrades import sit_right
from tests.support.scores import edit, points_taken

pytestmark = pytest.mark.usefixtures("link")


def sign_in(page, place):
    return press(page, "Sign in", login=place.user.email, password="correct horse")


def link_earlier(client, place):
    return press(
        sign_in(press(client.get(reverse("account")), "Link my earlier account"), place), "Yes, link them"
    )


def test_someone_with_work_here_keeps_it_by_signing_in_once(lms, exam, attempt, student):
    asked = launch(lms, "student", exam=exam, student_id="42")
    assert not user_of(asked).is_authenticated
    linked = press(sign_in(press(asked, "Sign in"), student), "Yes, link them")
    assert (path_of(linked), user_of(linked)) == (exam.get_absolute_url(), student.user)
    student.refresh_from_db()
    assert (student.student_id, student.is_self_declared, student.attempts.get()) == ("42", False, attempt)
    assert user_of(launch(lms, "student")) == student.user


def test_a_classmate_who_signed_up_with_your_address_gets_nothing_of_yours(lms, student):
    mine = user_of(press(launch(lms, "student"), "Continue"))
    assert mine != student.user
    assert Identity.objects.get().user == Member.objects.get().enrolment.user == mine


def test_a_session_left_open_on_a_shared_computer_is_never_linked(lms, student, client_of):
    asked = launch(lms, "ana", client_of(student))
    waiting = press(asked, "Sign in")
    assert not user_of(waiting).is_authenticated
    next_person = sign_in(waiting, student)
    assert "In MoodleAna Example" in words_of(next_person)
    press(next_person, "No")
    assert "Nothing is waiting" in words_of(press(next_person, "Yes, link them"))
    assert not Identity.objects.exists()


def test_a_launch_replaces_the_last_persons_session(lms):
    first = launch(lms, "ana")
    assert user_of(launch(lms, "ben", first.client)).name == "Ben Example"


def test_one_account_cannot_take_two_people_of_a_platform(lms, student):
    press(sign_in(press(launch(lms, "student"), "Sign in"), student), "Yes, link them")
    assert "linked to someone else" in words_of(link_earlier(launch(lms, "ana").client, student))


def test_the_same_subject_at_another_issuer_is_someone_else(lms, student):
    Identity.objects.create(issuer="https://elsewhere.example", subject="ana", user=student.user)
    assert user_of(launch(lms, "ana")) != student.user


def test_an_account_that_was_found_later_takes_the_work_of_both(lms, exam, course, student, member):
    earlier = sit(start_attempt(student, exam))
    arrived = launch(lms, "ana", student_id="42")
    newcomer = user_of(arrived)
    later = start_attempt(newcomer.enrolments.get(), course.exams.create(slug="second", source=QUIZ))
    elsewhere = Course.objects.create(title="Statistics").enrolments.create(user=newcomer, name="Ana")
    assert "now opens this account" in words_of(link_earlier(arrived.client, student))
    student.refresh_from_db()
    assert (student.student_id, set(student.attempts.all())) == ("42", {earlier, later})
    assert set(student.user.enrolments.all()) == {student, elsewhere}
    assert not User.objects.filter(pk=newcomer.pk).exists()
    assert (user_of(launch(lms, "ana")), Member.objects.get().enrolment) == (student.user, student)


def test_joining_accounts_gets_round_neither_a_limit_on_attempts_nor_a_removal(lms, exam, student, member):
    sit(start_attempt(student, exam))
    arrived = launch(lms, "ana")
    newcomer = user_of(arrived)
    sit(start_attempt(newcomer.enrolments.get(), exam))
    assert "Both accounts have work at “Quiz”" in words_of(link_earlier(arrived.client, student))
    remove(expelled := member("expelled"))
    assert "You were removed" in words_of(link_earlier(launch(lms, "ana").client, expelled))
    assert Identity.objects.get().user == newcomer


def test_a_closed_account_stays_closed(lms):
    launch(lms, "ana")
    User.objects.update(is_active=False)
    assert "has been closed" in words_of(launch(lms, "ana"))


def test_their_data_can_be_downloaded_and_deleting_it_lets_them_start_again(lms, course):
    arrived = launch(lms, "ana")
    assert arrived.client.get(reverse("account_data")).json()["campus.Identity"][0]["subject"] == "ana"
    session = arrived.client.session
    session["proved_at"] = 0
    session.save()
    arrived.client.post(reverse("account_delete"), {"is_sure": "on"})
    assert Identity.objects.exists()
    launch(lms, "ana", arrived.client).client.post(reverse("account_delete"), {"is_sure": "on"})
    assert not Identity.objects.exists()
    assert user_of(launch(lms, "ana", Client())).enrolments.get() == course.enrolments.get()


def test_an_account_that_a_launch_opens_gets_no_reset_mail(lms, link, student, settings, mailoutbox):
    """Mallory signed up with a classmate's address, and keeps a way in after they reset its password."""
    settings.SENDS_MAIL = True
    link_earlier(launch(lms, "mallory").client, student)
    assert Identity.objects.get().user == student.user
    Client().post(reverse("account_reset_password"), {"email": student.user.email})
    assert [each.body for each in mailoutbox if each.to == [student.user.email]] == []


def test_someone_who_was_removed_can_still_reach_their_data(lms, link):
    remove(place_of(launch(lms, "ana")))
    assert launch(lms, "ana").client.get(reverse("account_data")).status_code == 200


def test_a_hidden_name_replaces_no_real_one_at_a_launch(lms, link, student, client_of):
    asked = launch(lms, "student", client_of(student), name=None, email=None)
    press(sign_in(press(asked, "Sign in"), student), "Yes, link them")
    student.refresh_from_db()
    assert student.name == "student"


def test_an_account_that_has_a_password_can_be_unlinked(lms, student):
    linked = press(sign_in(press(launch(lms, "student"), "Sign in"), student), "Yes, link them")
    press(linked.client.get(reverse("account")), "Unlink the learning system")
    assert "first visit" in words_of(launch(lms, "student"))
    assert not Member.objects.exists()


def test_only_the_operator_unlinks_an_account_that_has_no_other_way_in(lms):
    arrived = launch(lms, "ana")
    arrived.client.post(reverse("campus:unlink_account"))
    assert Identity.objects.exists()
    CliRunner().invoke(main, ["lti", "unlink", str(user_of(arrived).pk)])
    assert not Identity.objects.exists()


@pytest.mark.parametrize("is_by_operator", [True, False])
def test_unlinking_signs_out_whoever_came_by_the_link(lms, student, client_of, is_by_operator):
    stranger = press(sign_in(press(launch(lms, "student"), "Sign in"), student), "Yes, link them")
    owner, classmate = client_of(student), launch(lms, "ben")
    if is_by_operator:
        CliRunner().invoke(main, ["lti", "unlink", student.user.email])
    else:
        assert user_of(press(owner.get(reverse("account")), "Unlink the learning system")) == student.user
    assert (user_of(stranger).is_authenticated, user_of(classmate).is_authenticated) == (False, True)


def test_joined_accounts_keep_the_rights_of_both(lms, student):
    arrived = launch(lms, "ana")
    CliRunner().invoke(main, ["add-instructor", str(user_of(arrived).pk), "--existing"])
    user = user_of(link_earlier(arrived.client, student))
    assert (user, user.is_operator, user.may_create_courses) == (student.user, True, True)


def test_what_a_platform_hides_erases_nothing_when_accounts_are_joined(lms, student):
    student.email, student.section = "student@example.edu", "B"
    student.save()
    link_earlier(launch(lms, "ana", name=None, email=None).client, student)
    student.refresh_from_db()
    assert student.details == {
        "name": "student",
        "email": "student@example.edu",
        "login": "ana",
        "student_id": "",
        "section": "B",
    }


def test_previews_keep_no_accounts_apart(lms, course, squares, ta):
    assignment = course.exams.create(slug="week", source=source_of("square"))
    arrived = arrive_as_staff(lms, "tess", roles=CANVAS_TA)
    for place in (ta, place_of(arrived)):
        start_attempt(place, squares)
        start_worksheet(place, assignment)
    assert "now opens this account" in words_of(link_earlier(arrived.client, ta))
    assert (ta.attempts.filter(exam=squares).count(), ta.worksheets.count()) == (1, 1)


def test_an_open_attempt_gets_the_extra_time_of_the_account_that_it_joins(lms, squares, student):
    edit(squares, "minutes: 60")
    student.time_multiplier = 2
    student.save()
    arrived = launch(lms, "ana")
    attempt = start_attempt(place_of(arrived), squares)
    link_earlier(arrived.client, student)
    attempt.refresh_from_db()
    assert (attempt.enrolment, round(attempt.seconds_left / 60)) == (student, 120)


def test_the_scores_of_an_account_that_was_found_later_go_back_at_once(lms, clock, squares, student):
    sit_right(start_attempt(student, squares))
    arrived = launch(lms, "ana", exam=squares)
    clock.run()
    link_earlier(arrived.client, student)
    clock.run()
    assert points_taken(lms) == [1]


def test_an_account_that_is_linked_again_has_no_score_held_back(lms, clock, squares, student):
    sit_right(start_attempt(student, squares))
    linked = press(sign_in(press(launch(lms, "student"), "Sign in"), student), "Yes, link them")
    press(linked.client.get(reverse("account")), "Unlink the learning system")
    press(sign_in(press(launch(lms, "student", exam=squares), "Sign in"), student), "Yes, link them")
    clock.run()
    assert points_taken(lms) == [1]
