"""From linking a course to a score in its gradebook, on a platform that we did not write."""

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from campus.models import Delivery, ScoreChange
from courses.models import Course, Role
from exams.models import Attempt
from mockterm.cli import main
from tests.support.bank import QUESTIONS, add_question, keys_of
from tests.support.lti_platform import CLIENT_ID, DEPLOYMENT_ID, running_campus
from tests.support.processes import eventually

QUIZ = "title: Quiz\nsections:\n  - questions: [parabola]\n    points: 12\n"


@pytest.fixture
def campus(live_server, transactional_db, settings):
    settings.SITE_URL = live_server.url
    with running_campus(live_server.url) as campus:
        campus.enrol("tessa", "Tessa Teacher", "Instructor")
        campus.enrol("sean", "Seán O'Brien", "Learner")
        campus.enrol("zoe", "Zoë Ng", "Learner")
        command = (
            f"lti add --name Campus --issuer {campus.url} --client-id {CLIENT_ID}"
            f" --deployment {DEPLOYMENT_ID} --auth-url {campus.url}/authorize"
            f" --token-url {campus.url}/token --keys-url {campus.url}/keys"
        )
        assert CliRunner().invoke(main, command, catch_exceptions=False).exit_code == 0
        yield campus


@pytest.fixture
def course_page_of(campus, new_context, live_server):
    """Opens the platform's course in a browser of someone's own."""

    def open_page(subject):
        page = new_context(live_server.url).new_page()
        page.goto(campus.course_page(subject))
        return page

    return open_page


def window_opened_by(control):
    with control.page.context.expect_page() as opened:
        control.click()
    return opened.value


def test_an_exam_is_placed_and_sat_and_its_score_goes_back(campus, course_page_of, worker):
    add_question("parabola", QUESTIONS["parabola"])
    teacher = course_page_of("tessa")
    teachers_window = link_a_new_course(teacher)
    course = Course.objects.get(title="Machine Learning")
    course.exams.create(slug="quiz", source=QUIZ)
    place_the_quiz(teacher)
    [activity] = campus.activities
    assert activity["lineItem"]["scoreMaximum"] == 12

    with worker("--processes", "1"):
        sean = window_opened_by(course_page_of("sean").get_by_role("link", name="Quiz in a window"))
        sit_the_quiz(sean, "Seán O'Brien", right=["slope"])
        eventually(lambda: campus.scores)
        # The course has just been read, so this score arrives only if grading announces it.
        zoe = launch_from_a_frame_with_no_cookies(course_page_of("zoe"))
        eventually(lambda: not ScoreChange.objects.exists())
        sit_the_quiz(zoe, "Zoë Ng", right=["slope", "hessian"])
        eventually(lambda: Delivery.objects.filter(state=Delivery.State.SENT).count() == 2)
    scores = {
        each["userId"]: (column, each["scoreGiven"], each["scoreMaximum"]) for column, each in campus.scores
    }
    assert scores == {"sean": (0, 3, 12), "zoe": (0, 6, 12)}

    campus.enrol("ada", "Ada Newcomer", "Learner")
    import_the_roster(teachers_window, course)
    assert dict(course.enrolments.values_list("name", "role")) == {
        "Tessa Teacher": Role.INSTRUCTOR,
        "Seán O'Brien": Role.STUDENT,
        "Zoë Ng": Role.STUDENT,
        "Ada Newcomer": Role.STUDENT,
    }


def link_a_new_course(page):
    page.get_by_role("link", name="Add an activity").click()
    window = window_opened_by(page.frame_locator("iframe").get_by_role("button", name="Open"))
    window.get_by_role("button", name="Continue").click()  # as someone who is new here
    window.get_by_role("button", name="Create and link it").click()
    expect(window.get_by_role("heading", name="The course is linked")).to_be_visible()
    return window


def place_the_quiz(page):
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Continue").click()
    frame.get_by_role("checkbox", name="Quiz Exam, 12 points").check()
    frame.get_by_role("button", name="Add to Campus").click()
    expect(frame.get_by_text("Added to the course.")).to_be_visible()


def launch_from_a_frame_with_no_cookies(page):
    """Chromium blocks third-party cookies in a new context. The probe asks to be sent from every site."""
    probe = {"name": "probe", "value": "sent", "domain": "localhost", "path": "/"}
    page.context.add_cookies([probe | {"sameSite": "None", "secure": True}])
    with page.expect_response("**/lti/launch/") as in_the_frame:
        page.get_by_role("link", name="Quiz in a frame").click()
    assert "cookie" not in in_the_frame.value.request.all_headers()
    window = window_opened_by(page.frame_locator("iframe").get_by_role("button", name="Open Mockterm"))
    expect(window.get_by_role("heading", name="Quiz")).to_be_visible()
    assert "probe=sent" in window.reload().request.all_headers()["cookie"]
    return window


def sit_the_quiz(page, name, right):
    page.get_by_role("button", name="Start the exam").click()
    page.wait_for_selector("#save-state[data-state]")
    keys = keys_of(Attempt.objects.get(enrolment__name=name))
    for part in right:
        page.locator(f"#q1-{part} :is(input, textarea)").first.fill(keys[part])
    page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Submit for grading").click()
    expect(page.locator(".score")).to_have_text(f"{3 * len(right)} of 12 points", timeout=60_000)


def import_the_roster(page, course):
    page.goto(f"/courses/{course.pk}/campus/")
    expect(page.get_by_text("2 sent")).to_be_visible()
    page.get_by_role("button", name="Fetch the roster").click()
    expect(page.locator(".lead")).to_contain_text("1 to add, 0 to update and 2 already up to date")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("link", name="Ada Newcomer")).to_be_visible()
