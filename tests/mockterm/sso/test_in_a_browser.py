from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from courses.models import User


def test_a_student_links_an_account_signs_in_and_deletes_it(
    live_server, transactional_db, sso, settings, student, new_context
):
    settings.SITE_URL = live_server.url
    context = new_context(live_server.url, viewport={"width": 360, "height": 740})
    context.route("https://**", lambda route: route.abort())  # the provider's page names a style sheet
    page = context.new_page()

    def sign_in_at_provider(link):
        page.get_by_role("link", name=link).click()
        page.fill("[name=sub]", "student@example.edu")
        page.get_by_role("button", name="Authorize").click()

    def expect_page(title):
        expect(page.locator("h1")).to_have_text(title)
        page.wait_for_load_state()
        assert Axe().run(page).response["violations"] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.goto(reverse("account"))
    sign_in_at_provider("Sign in with Campus ID")
    expect_page("Welcome")
    sign_in_at_provider("Link my account")
    expect_page("Link your account")
    page.get_by_label("Its password").fill("correct horse")
    page.get_by_role("button", name="Link", exact=True).click()
    expect_page("Your account")

    page.click(".menu summary")
    page.get_by_role("button", name="Sign out").click()
    sign_in_at_provider("Sign in with Campus ID")
    expect(page).to_have_url(student.get_absolute_url())

    page.goto(reverse("account_delete"))
    sign_in_at_provider("Sign in again")
    page.get_by_label("Delete my account").check()
    page.get_by_role("button", name="Delete for good").click()
    expect_page("Sign in")
    assert not User.objects.exists()
