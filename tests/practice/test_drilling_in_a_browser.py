import re

from playwright.sync_api import expect

from practice.models import Drill
from tests.support.bank import answer, keys_of


def test_a_student_drills_by_keyboard_against_a_real_worker(student, exam, page_of, worker):
    page = page_of(student)
    page.goto("/")
    page.get_by_role("link", name="Practice", exact=True).press("Enter")
    page.get_by_role("button", name="Which supplier").press("Enter")
    field, outcome = page.get_by_role("textbox").first, page.locator(".outcome").first
    page.wait_for_url("/drills/*/")
    key = keys_of(Drill.objects.get().attempt)["faulty"]

    field.fill(f"-({key})")
    field.press("Enter")
    expect(outcome).to_contain_text("Waiting for the grader")
    with worker():
        expect(outcome).to_contain_text("wrong sign", timeout=60_000)
        field.fill(key)
        field.press("Enter")
        expect(outcome.locator(".verdict")).to_have_text("Correct")

    page.get_by_role("button", name="Show step 1").press("Enter")
    expect(page.locator(".step")).to_be_focused()
    page.reload()
    expect(field).to_have_value(key)
    expect(page.locator(".step")).to_have_count(1)
    page.get_by_role("button", name="Another like it").press("Enter")
    expect(field).to_have_value("")
    assert len({drill.item.variant_id for drill in Drill.objects.all()}) == 2


def test_a_drill_checks_only_what_it_shows_and_has_saved(drill, student, page_of):
    page = page_of(student)
    page.goto(drill.get_absolute_url())
    field, outcome = page.get_by_role("textbox").first, page.locator(".outcome").first
    page.context.set_offline(True)
    field.fill("937")
    field.press("Enter")
    expect(outcome).to_contain_text("cannot be checked until")
    with page.expect_response("**/check/"), page.expect_response("**/saved/"):
        page.context.set_offline(False)
    expect(outcome).to_have_text("")

    answer(drill.attempt, faulty="12")
    field.press("Enter")
    expect(outcome).to_contain_text("Not checked")
    expect(field).to_have_value("12")
    assert not drill.checks.exists()
    field.press("Enter")
    expect(outcome).to_contain_text(re.compile("Checking|Waiting for the grader"))
    assert drill.checks.get().answer.text == "12"
