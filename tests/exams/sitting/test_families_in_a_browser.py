from django.urls import reverse
from playwright.sync_api import expect

from exams.sitting.attempts import start_attempt
from tests.mockterm.every_page.test_accessibility import PHONE, faults_of
from tests.support.bank import add_question, sit
from tests.support.templates import template

SOURCE = template(
    """steps, pairs, claim, name = ordering(), matching(), verdict(), phrase()
boxes = fact(fill_in([["", *"ABCDE"], ["Row", *(blank(n) for n in range(2, 7))]]))""",
    """## steps
Order them.
- [1] First
- [2] Second
- [ ] Never

## pairs
Match them.
- [x] Two -> $2$
- [x] Three -> $3$

## claim
Is it so?
- [x] Yes
- [ ] No
### Because
- [x] It is
- [ ] It is not

## name
Name it.
- [x] lasso

## boxes
Fill it in.""",
)


def test_each_is_answered_by_keyboard_on_a_phone(course, student, page_of):
    add_question("sample", SOURCE, variants=1)
    exam = course.exams.create(slug="quiz", source="title: Quiz\nsections: [{questions: sample, points: 5}]")
    attempt, page = start_attempt(student, exam), page_of(student, viewport=PHONE)
    page.goto(reverse("exams:attempt", args=[attempt.pk]))
    expect(page.locator("#save-state")).to_have_text("Saved")

    for text in "Never", "Second", "First":
        page.locator("[data-step]", has_text=text).get_by_role("button", name="Add").press("Enter")
    for _ in range(2):
        page.keyboard.press("Enter")  # the focus is now on "Move up" of the last step
    expect(page.locator(".ordering [role=status]")).to_have_text("Step 1 of 3: First")
    page.locator("[data-step]", has_text="Never").get_by_role("button", name="Remove").press("Enter")
    page.get_by_role("radio", name="Yes").press("Space")
    expect(page.locator("#q1-claim-echo")).to_contain_text("Choose a reason too")
    page.get_by_role("radio", name="It is not").press("Space")
    page.get_by_role("textbox", name="Name it.").fill("The Lasso")
    page.get_by_role("textbox", name="Box 1 Row A").fill("2;3")
    page.get_by_role("textbox", name="Box 2 Row B").fill("6")
    page.locator("#q1-boxes").get_by_role("button", name="divided by").click()
    page.keyboard.type("2")

    page.get_by_role("button", name="Review and submit").click()
    page.locator("#loose-ends").get_by_role("link", name="1(b)").click()
    page.keyboard.press("A")
    expect(page.get_by_role("combobox").first).to_have_value("0")
    page.get_by_role("button", name="Review and submit").click()
    expect(page.locator("#loose-ends")).to_have_text("Unreadable1(e)Partly blank1(b)")
    expect(page.locator("#save-state")).to_have_text("Saved")

    page.reload()
    expect(page.locator(".placed .prose")).to_have_text(["First", "Second"])
    expect(page.get_by_role("textbox", name="Box 1 Row A")).to_have_value("2;3")
    assert faults_of(page) == []

    scores = dict(sit(attempt).items.get().grades.values_list("part", "score"))
    assert [scores[name] for name in ("steps", "claim", "name", "boxes")] == [1, 0, 1, 0.2]
    page.goto(reverse("exams:result", args=[attempt.pk]))
    expect(page.locator(".fill-in .verdict.correct")).to_have_text("Right: 6/2")
    assert faults_of(page) == []
