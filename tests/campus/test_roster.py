import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from campus.roster import fetch_members
from courses.models import Role
from tests.support.launches import INSTRUCTOR, launch, listed, press, user_of, words_of
from tests.support.processes import eventually
from tests.support.rosters import load
from tests.support.stand_in_lms import Reply

TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"


@pytest.fixture
def fetch(link, instructor, client_of):
    page = client_of(instructor).get(reverse("courses:roster", args=[link.course_id]))
    return lambda: press(page, "Fetch the roster of ML 101 from Moodle", csrfmiddlewaretoken="")


def names_in(course):
    return sorted(course.enrolments.filter(role=Role.STUDENT).values_list("name", flat=True))


def test_every_page_goes_through_the_preview_and_nobody_is_added_twice(lms, fetch, course):
    early = user_of(launch(lms, "ana")).enrolments.get()
    press(launch(lms, "theo", roles=[INSTRUCTOR]), "Continue")
    lms.members = [
        listed("ana", lis_person_sourcedid="001"),
        listed("ben", name="Ben &amp; =Co", lis_person_sourcedid="same"),
        listed("cy", email="not an address", lis_person_sourcedid="same"),
        listed("theo"),
        listed("tessa", "Instructor"),
        listed("gone", status="Inactive"),
        listed("test", roles=["Learner", TEST_USER]),
    ]
    preview = fetch()
    assert "2 to add, 1 to update" in words_of(preview)
    assert names_in(course) == ["Ana Example"]
    press(preview, "Import")
    assert user_of(launch(lms, "ben")).enrolments.get().name == "Ben & =Co"
    early.refresh_from_db()
    assert (early.student_id, names_in(course)) == ("001", ["Ana Example", "Ben & =Co", "Cy Example"])


def test_a_private_roster_and_private_launches_still_meet(lms, fetch, course):
    lms.members = [{"user_id": subject, "roles": ["Learner"]} for subject in ("3", "4")]
    launch(lms, "zoe", sub="3", name=None, email=None)
    press(fetch(), "Import")
    launch(lms, "yan", sub="4", name=None, email=None)
    assert names_in(course) == ["Participant 3", "Participant 4"]


def test_a_non_editing_teacher_who_was_listed_as_a_learner_becomes_a_ta(lms, fetch, course):
    lms.members = [listed("theo")]
    press(fetch(), "Import")
    press(launch(lms, "theo", roles=[INSTRUCTOR]), "Continue")
    assert course.enrolments.get(login="theo").role == Role.TA


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Reply(500, "<p>Database error</p>"), '500 Internal Server Error: "Database error"'),
        (Reply(200, {"members": [{"roles": []}]}), "could not be read"),
        (Reply(302, None, [("Location", "/memberships")]), "302"),
        (Reply(200, {"members": []}, [("Link", '<http://elsewhere.invalid/>; rel="next"')]), "another site"),
    ],
)
def test_a_page_that_fails_imports_nobody(lms, fetch, instructor, reply, reason):
    lms.members = [listed("ana"), listed("ben"), listed("cy")]
    lms.trouble = lambda request: reply if "from" in request.query else None
    assert reason in words_of(fetch())
    assert not instructor.uploads.exists()


def test_a_course_with_no_students_says_so(fetch):
    assert "no students" in words_of(fetch())


def test_a_hidden_name_replaces_no_real_one_in_the_roster(lms, fetch, course):
    load(course, "Name,Student ID\nZoe Real,0012345")
    lms.members = [{"user_id": "3", "roles": ["Learner"], "lis_person_sourcedid": "0012345"}]
    preview = fetch()
    assert "Participant 3" not in words_of(preview)


def test_slow_rosters_leave_a_web_process_some_threads(lms, fetch, platform):
    answered = threading.Event()
    fetch_members(platform, f"{lms.url}/memberships")  # for a token
    lms.requests.clear()
    lms.trouble = lambda request: answered.wait() and None
    with ThreadPoolExecutor() as threads:
        try:
            for _ in range(2):
                threads.submit(fetch_members, platform, f"{lms.url}/memberships")
            eventually(lambda: len(lms.requests) == 2)
            assert "Other rosters are being fetched" in words_of(fetch())
        finally:
            answered.set()
