"""A reload never sends a form again."""

from django.urls import reverse
from playwright.sync_api import expect


def test_a_refused_form_is_not_sent_again_by_a_reload_or_by_going_back(page_of, student):
    page = page_of(student)
    page.goto(reverse("account_change_password"))
    for field in page.locator("input[type=password]").all():
        field.fill("not the password")
    with page.expect_navigation() as refusal:
        page.keyboard.press("Enter")
    assert refusal.value.request.method == "POST"
    expect(page.locator("[aria-invalid]").first).to_be_visible()

    methods = []
    page.on("request", lambda request: methods.append(request.method))
    page.goto(reverse("account"))
    page.go_back()
    page.reload()
    expect(page.locator("input[type=password]").first).to_be_visible()
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    assert set(methods) == {"GET"}


def test_an_address_that_only_takes_a_form_says_so(course, instructor, client_of):
    page = client_of(instructor).get(reverse("questions:withdraw", args=[course.pk, "doubling"]))
    assert (page.status_code, page["Allow"]) == (405, "POST")
    assert "Nothing was sent again" in page.text
