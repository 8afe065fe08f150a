import pytest
from playwright.sync_api import expect

from exams.grades.marking import grade_attempt
from exams.models import Answer, Attempt
from exams.sitting.answers import MAX_LENGTH, latest_answers, save_answer
from exams.sitting.attempts import start_attempt
from exams.sitting.deadlines import accommodate
from tests.support.bank import (
    QUESTIONS,
    add_question,
    add_waiting_attempts,
    answer,
    classmates,
    keys_of,
    set_deadline,
    sit,
)
from tests.support.processes import eventually

FAULTY = "#q1-faulty input"


@pytest.fixture
def page(page_of, student, attempt):
    return opened(page_of(student), attempt)


def opened(page, attempt):
    page.goto(attempt.get_absolute_url())
    page.wait_for_selector("#save-state[data-state]")
    return page


def expect_state(page, state):
    expect(page.locator("#save-state")).to_have_attribute("data-state", state)


def saved(attempt):
    return {part: answer.text for (_, part), answer in latest_answers(attempt.items.all()).items()}


def test_a_whole_exam_waits_for_the_worker_and_is_then_graded(page_of, student, exam, worker):
    page = page_of(student)
    page.goto("/")
    page.get_by_role("link", name="Quiz").click()
    page.get_by_role("button", name="Start the exam").dblclick()
    page.wait_for_selector("#save-state[data-state]")
    attempt = Attempt.objects.get()
    keys = keys_of(attempt)

    page.fill(FAULTY, "1/")
    expect(page.locator("#q1-faulty .echo")).to_contain_text("missing")
    page.fill(FAULTY, keys["faulty"])
    expect(page.locator("#q1-faulty .echo mfrac")).to_be_visible()
    page.press(FAULTY, "Enter")
    page.fill("#q1-from_a input", "0.5 or 0.6")
    page.fill("#q2-slope input", keys["slope"])
    page.fill("#q2-hessian textarea", keys["hessian"][2:-2].replace("], [", "\n"))
    page.check(f"#q2-shape input[value='{keys['shape']}']")
    for value in ("1", "none", "0", "2"):  # "None of these" and the others untick each other
        page.check(f"#q2-facts input[value='{value}']")
    page.fill("#q3-remedy textarea", "It overfits.")
    page.get_by_role("button", name="Flag question 3").click()
    page.get_by_role("button", name="Finish").click()
    expect(page.locator("#loose-ends")).to_have_text("Unreadable1(b)Blank3(a)Flagged3")
    page.get_by_role("button", name="Submit for grading").dblclick()

    expect(page.get_by_role("heading", name="Grading is waiting")).to_be_visible()
    with worker():
        expect(page.locator(".score")).to_have_text("18 of 36 points", timeout=60_000)
    expect(page.locator("#q1 .solution")).to_contain_text("By total probability")

    page.get_by_label("Says that the model overfits.").check()
    page.get_by_role("button", name="Save my marking").click()
    expect(page.locator(".summary")).to_contain_text("Self-marked so far: 2")
    expect(page.locator(".score")).to_have_text("18 of 36 points")

    page.get_by_role("button", name="Try again with new numbers").click()
    page.wait_for_selector("#save-state")
    second = Attempt.objects.exclude(pk=attempt.pk).get()
    assert not {item.variant_id for item in attempt.items.all()} & {
        item.variant_id for item in second.items.all()
    }


def test_text_typed_offline_is_sent_when_the_connection_returns(page, attempt):
    page.context.set_offline(True)
    page.fill(FAULTY, "0.25")
    expect_state(page, "unsaved")
    page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Submit for grading").click()
    expect(page.locator("#submit-trouble")).to_contain_text("Not submitted yet")
    page.context.set_offline(False)
    expect_state(page, "saved")
    assert saved(attempt) == {"faulty": "0.25"}


def test_unsent_text_survives_closing_the_tab(page, attempt):
    page.context.set_offline(True)
    page.fill(FAULTY, "0.25")
    expect_state(page, "unsaved")
    page.close()
    page.context.set_offline(False)
    again = opened(page.context.new_page(), attempt)
    expect(again.locator(FAULTY)).to_have_value("0.25")
    expect_state(again, "saved")
    assert saved(attempt) == {"faulty": "0.25"}
    assert again.evaluate("localStorage.length") == 0


def test_a_lost_reply_is_not_mistaken_for_a_conflict(page, attempt):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/save/", lose_the_reply)
    page.fill(FAULTY, "0.2")
    expect_state(page, "unsaved")
    page.fill(FAULTY, "0.25")
    page.unroute_all(behavior="wait")
    expect_state(page, "saved")
    assert saved(attempt) == {"faulty": "0.25"}


def test_a_stale_tab_shows_both_texts_and_overwrites_nothing(page, attempt):
    stale = opened(page.context.new_page(), attempt)
    page.fill(FAULTY, "0.1")
    expect_state(page, "saved")
    stale.fill(FAULTY, "0.2")
    expect(stale.locator(".conflict pre")).to_have_text(["0.2", "0.1"])
    assert saved(attempt) == {"faulty": "0.1"}
    stale.get_by_role("button", name="typed here").click()
    expect_state(stale, "saved")
    assert saved(attempt) == {"faulty": "0.2"}


def test_switching_account_in_another_tab_loses_nothing(page, attempt, student, ta):
    def sign_in(enrolment):
        other = page.context.new_page()
        other.goto("/accounts/logout/")
        other.locator("main button").click()
        other.fill("[name=login]", enrolment.email)
        other.fill("[name=password]", "correct horse")
        other.get_by_role("button", name="Sign in").click()
        expect(other.locator(".menu summary")).to_have_text(enrolment.name)

    sign_in(ta)
    page.fill(FAULTY, "0.25")
    expect(page.locator("#trouble")).to_contain_text("no longer signed in")
    assert saved(attempt) == {}
    sign_in(student)
    expect_state(page, "saved")
    assert saved(attempt) == {"faulty": "0.25"}


def test_the_page_submits_at_the_servers_deadline_whatever_the_browsers_clock_says(page_of, student, attempt):
    page = page_of(student)
    page.clock.set_system_time("2001-01-01T00:00:00")
    opened(page, attempt).fill(FAULTY, "0.2")
    expect_state(page, "saved")
    expect(page.locator("#timer")).to_contain_text("9:")
    set_deadline(attempt, 4)
    page.fill(FAULTY, "0.25")
    page.wait_for_url("**/result/")
    attempt.refresh_from_db()
    assert attempt.ran_out_of_time
    assert saved(attempt) == {"faulty": "0.25"}


def test_with_the_browser_shut_the_worker_submits_and_unsent_text_is_kept_for_staff(page, attempt, worker):
    page.fill(FAULTY, keys_of(attempt)["faulty"])
    expect_state(page, "saved")
    page.context.set_offline(True)
    page.fill("#q1-from_a input", "0.123")
    page.close()
    set_deadline(attempt, -10)
    with worker():
        eventually(Attempt.objects.filter(state="graded", earned=6).exists)

    page.context.set_offline(False)
    again = page.context.new_page()
    again.goto(attempt.get_absolute_url())
    expect(again.locator("#q1-from_a .notice")).to_contain_text("0.123")
    assert Answer.objects.get(part="from_a").late


def test_a_phone_has_symbol_keys_and_a_screen_reader_is_not_flooded(page_of, student, exam, attempt):
    page = opened(page_of(student, viewport={"width": 360, "height": 640}, has_touch=True), attempt)
    heard = page.locator("#announcer p")
    page.tap(FAULTY)
    for digit, key in (("1", "divided by"), ("4", "plus")):
        page.keyboard.type(digit)
        page.get_by_role("button", name=key).tap()
        expect_state(page, "saved")
    assert (saved(attempt), heard.count()) == ({"faulty": "1/4+"}, 0)
    page.keyboard.press("Enter")
    expect(heard).to_contain_text(["Answer 1(a) is saved, but it cannot be read"])

    page.get_by_role("button", name="Flag question 1").tap()
    expect(page.get_by_role("link", name="Question 1: 0 of 2 answered, flagged")).to_be_visible()
    page.get_by_role("button", name="Formulas").tap()
    expect(page.locator("#formulas math").first).to_be_visible()


def test_the_timer_warns_once_and_follows_extra_time(page_of, student, exam, attempt):
    page = page_of(student)
    page.clock.install()
    opened(page, attempt)
    page.route(
        "**/clock/", lambda route: route.abort()
    )  # while the browser's clock runs ahead of the server's
    page.clock.fast_forward("05:10")
    page.clock.run_for(2000)
    expect(page.locator("#announcer p")).to_have_text(["Less than 5 minutes left."])

    page.unroute("**/clock/")
    accommodate(exam, student, extra_minutes=30)
    page.clock.fast_forward("00:20")
    expect(page.locator("#timer")).to_contain_text("39:")
    expect(page.locator("#new-time")).to_contain_text("changed your time")


def test_a_refused_preview_disturbs_neither_saving_nor_its_echo(page, attempt):
    previews = []
    page.route("**/preview/", lambda route: previews.append(route))
    page.fill(FAULTY, "1/4")
    expect(page.locator("#q1-faulty .echo mfrac")).to_be_visible()
    with page.expect_response("**/preview/"):
        previews[0].fulfill(status=429, json={})
    expect_state(page, "saved")
    expect(page.locator("#q1-faulty .echo mfrac")).to_be_visible()
    assert saved(attempt) == {"faulty": "1/4"}


def test_a_page_lets_a_class_be_graded_before_it_asks_for_its_marks(page, student, attempt):
    add_waiting_attempts(classmates(student, 20))
    page.get_by_role("button", name="Finish").click()
    with page.expect_response("**/clock/") as asked_again:
        page.get_by_role("button", name="Submit for grading").click()
    assert asked_again.value.json()["clock"]["pause"]
    expect(page.get_by_role("dialog")).to_contain_text("Many students finished at once")
    grade_attempt(attempt.pk)
    expect(page.locator(".score")).to_have_text("0 of 36 points")


def test_saving_one_self_marking_keeps_the_ticks_of_another(page_of, student, course):
    for slug in ("one", "two"):
        add_question(slug, QUESTIONS["overfitting"])
    exam = course.exams.create(
        slug="essays", source="title: Essays\nsections: [{questions: [one, two], points: 2}]"
    )
    attempt = start_attempt(student, exam)
    for item in attempt.items.all():
        save_answer(item, "remedy", "It overfits.", 0)
    page = page_of(student)
    page.goto(sit(attempt).get_absolute_url())
    first, second = (page.locator(f"#q{n}-remedy") for n in (1, 2))
    first.get_by_label("Says that the model overfits.").check()
    second.get_by_label("Names a remedy").check()
    first.get_by_role("button", name="Save my marking").click()
    expect(first).to_contain_text("self-marked")
    expect(second.get_by_label("Names a remedy")).to_be_checked()
    expect(second).to_contain_text("Not marked yet")


def test_a_stale_tab_catches_up_and_never_submits_what_it_does_not_show(page, attempt):
    page.fill(FAULTY, "937")
    expect_state(page, "saved")
    answer(attempt, faulty="1/4")
    attempt.items.filter(position=2).update(flagged=True)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(FAULTY)).to_have_value("1/4")
    expect(page.locator("#q1-faulty .echo mfrac")).to_be_visible()
    expect(page.get_by_role("button", name="Flag question 2")).to_have_attribute("aria-pressed", "true")

    page.get_by_role("button", name="Finish").click()
    answer(attempt, faulty="12")
    page.get_by_role("button", name="Submit for grading").click()
    expect(page.locator("#submit-trouble")).to_contain_text("another tab")
    expect(page.locator("#loose-ends")).to_contain_text("Changed elsewhere1(a)")
    expect(page.locator(FAULTY)).to_have_value("12")
    assert Attempt.objects.get().is_open
    page.get_by_role("button", name="Submit for grading").click()
    page.wait_for_url("**/result/")


def test_a_flag_set_offline_survives_closing_the_tab(page, attempt):
    page.context.set_offline(True)
    page.get_by_role("button", name="Flag question 2").click()
    page.close()
    page.context.set_offline(False)
    again = page.context.new_page()
    with again.expect_response("**/clock/"):
        opened(again, attempt)
    expect(again.get_by_role("link", name="Question 2: 0 of 4 answered, flagged")).to_be_visible()
    assert attempt.items.get(flagged=True).position == 2
    assert again.evaluate("localStorage.length") == 0


def test_time_running_out_offline_is_announced_and_nothing_false_is_promised(page_of, student, attempt):
    page = page_of(student)
    page.clock.install()
    opened(page, attempt).context.set_offline(True)
    page.fill(FAULTY, "0.25")
    page.get_by_role("button", name="Finish").click()
    expect(page.locator("#trouble")).to_contain_text("It will be sent")
    page.clock.fast_forward("10:01")
    expect(page.get_by_role("alert")).to_contain_text(["Time is up", "only if the staff accept it"])
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_refusal_goes_when_its_text_does(page):
    box, part = page.locator("#q3-remedy textarea"), page.locator("#q3-remedy")
    box.fill("x" * (MAX_LENGTH + 1))
    box.blur()
    expect(part).to_contain_text("too long to save")
    box.fill("")
    expect(part).not_to_contain_text("too long to save")
    expect_state(page, "saved")


def test_on_a_phone_a_tapped_box_stays_put_and_the_buttons_fit_a_finger(page_of, student, attempt):
    page = opened(page_of(student, viewport={"width": 360, "height": 1200}, has_touch=True), attempt)
    page.tap(FAULTY)
    second = page.locator("#q1-from_a input")
    before = second.bounding_box()
    second.tap()
    expect(page.locator("#q1-from_a .symbol-keys")).to_be_visible()
    assert second.bounding_box() == before
    button = page.locator(".exam-bar nav a").first.bounding_box()
    assert min(button["width"], button["height"]) >= 44
