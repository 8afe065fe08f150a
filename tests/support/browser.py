import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.left_out import MAC_CHROME, need

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    chromium = need("chromium", "chromium", "chromium-browser", "google-chrome", MAC_CHROME)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_context(browser):
    """Makes browser profiles. A script error or a breach of the content security policy fails the test."""
    contexts, errors = [], []

    def make(base_url, **options):
        context = browser.new_context(base_url=base_url, **options)
        context.on("weberror", lambda event: errors.append(event.error))
        context.on(
            "console", lambda said: errors.append(said.text) if "Content Security" in said.text else None
        )
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page_of(live_server, transactional_db, new_context, client_of):
    """Opens a browser that is signed in as someone, on a server that shares the test's database."""

    def open_page(enrolment, **options):
        context = new_context(live_server.url, **options)
        session = client_of(enrolment).cookies[settings.SESSION_COOKIE_NAME]
        context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        return context.new_page()

    return open_page
