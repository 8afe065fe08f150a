from playwright.sync_api import expect

from questions.models import Draft
from questions.versions import publish
from tests.support.authoring import DOUBLING, REWORDED, WRONG_FOR_ONE, own, url, work
from tests.support.bank import add_question


def append(page, text):
    page.locator("#code").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text(text)


def test_a_newcomer_publishes_a_question(page_of, instructor, course):
    page = page_of(instructor, reduced_motion="reduce")
    page.goto(url("list", course))
    page.get_by_role("link", name="New question").click()
    page.get_by_label("Title").fill("Batches")
    page.get_by_label("Whole number").check()
    page.get_by_role("button", name="Open the editor").click()
    expect(page.locator(".ace_slot").first).to_have_text("<<rows>>")

    page.locator("#pin-rows").fill("100")
    page.locator("#pin-size").fill("30")
    page.get_by_placeholder("Try an answer").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".feedback")).to_have_text("The last batch counts too.")

    append(page, "That is <<nonsense>>.")
    expect(page.locator("#problem")).to_contain_text("Unknown name nonsense")
    expect(page.locator(".faulty-line")).to_be_visible()
    page.keyboard.press("ControlOrMeta+z")
    append(page, "Mind the remainder.")
    expect(page.locator("#variant")).to_contain_text("Mind the remainder.")
    expect(page.locator("#problem")).to_be_empty()

    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Checking version 1")).to_be_visible()
    work()
    expect(page.get_by_text("Version 1 is published")).to_be_visible()
    assert own(course, "batches").current.source.endswith("Mind the remainder.")
    assert not Draft.objects.exists()


def test_a_draft_survives_a_lost_connection_and_a_second_tab(page_of, instructor, course):
    add_question("doubling", DOUBLING, course)
    page = page_of(instructor, reduced_motion="reduce")
    address = url("edit", course, "doubling")
    page.goto(address)
    page.route("**/draft/", lambda route: route.abort())
    append(page, "Typed offline.")
    expect(page.locator("#saved")).to_contain_text("Kept in this browser")
    first = page.context.new_page()
    page.close()

    first.goto(address)
    expect(first.locator("#saved")).to_have_text("Draft saved")
    assert Draft.objects.get().source == DOUBLING + "Typed offline."

    second = first.context.new_page()
    second.goto(address)
    append(second, " Second tab.")
    expect(second.locator("#variant")).to_contain_text("Second tab.")
    expect(second.locator("#saved")).to_have_text("Draft saved")
    append(first, " First tab.")
    expect(first.locator("#conflict")).to_contain_text("Second tab.")
    assert Draft.objects.get().source.endswith("Second tab.")
    first.get_by_role("button", name="Keep the one in the editor").click()
    expect(first.locator("#saved")).to_have_text("Draft saved")
    assert Draft.objects.get().source.endswith("Typed offline. First tab.")


def test_a_reload_after_a_refusal_sends_nothing_again(page_of, instructor, course):
    add_question("doubling", DOUBLING, course)
    page = page_of(instructor, reduced_motion="reduce")
    page.goto(url("edit", course, "doubling"))
    publish(course, "doubling", REWORDED, trusted=True)
    append(page, "Mine.")
    page.get_by_role("button", name="Publish", exact=True).click()
    expect(page.get_by_text("Not published.")).to_be_visible()
    with page.expect_response("**/draft/"):
        append(page, " And theirs.")
    expect(page.locator("#saved")).to_have_text("Draft saved")

    assert page.reload().request.method == "GET"
    expect(page.locator("#source")).to_have_value(DOUBLING + "Mine. And theirs.")

    Draft.objects.update(source=DOUBLING + "From another tab.")
    page.get_by_role("button", name="Publish over version 2").click()
    page.get_by_role("button", name="Use the one above").click()
    expect(page.locator("#saved")).to_have_text("Draft saved")
    page.get_by_role("button", name="Publish over version 2").click()
    expect(page.get_by_text("Checking version 3")).to_be_visible()
    assert own(course).latest.source.endswith("From another tab.")


def test_the_preview_opens_the_failing_variant_and_keeps_what_is_typed_meanwhile(page_of, instructor, course):
    publish(course, "doubling", WRONG_FOR_ONE, trusted=True)
    work()
    page = page_of(instructor, reduced_motion="reduce")
    page.goto(url("detail", course, "doubling"))
    page.get_by_role("link", name="Mend it").click()
    page.wait_for_url("**/edit/")
    expect(page.locator("#problem")).to_contain_text("n=8")

    held = []
    page.route("**/preview/", lambda route: held.append(route))
    first, second = page.get_by_placeholder("Try an answer").all()
    first.fill("1")
    second.fill("2")
    with page.expect_request("**/preview/"):
        page.keyboard.press("Enter")
    page.keyboard.type("34")
    page.keyboard.press("ArrowLeft")
    held[0].continue_()
    expect(page.locator(".marked")).to_have_count(1)
    page.keyboard.type("0")
    expect(second).to_have_value("2304")
