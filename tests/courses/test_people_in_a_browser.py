from django.urls import reverse
from playwright.sync_api import expect

from tests.support.bank import keys_of, sit
from tests.support.rosters import GRADEBOOKS


def test_early_work_reaches_the_gradebook_once_its_account_is_linked(page_of, instructor, course, attempt):
    sit(attempt, **keys_of(attempt))
    book = GRADEBOOKS["brightspace"].replace(b"aexample@", b"student@")
    file = {"name": "grades.csv", "mimeType": "text/csv", "buffer": book}

    page = page_of(instructor)
    page.goto(reverse("courses:people", args=[course.pk]))
    page.get_by_role("link", name="Import a roster").click()
    page.get_by_label("A file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import").click()
    page.get_by_role("button", name="Tick all").click()
    page.get_by_role("button", name="Link the ticked accounts").click()
    expect(page.get_by_role("listitem").filter(has_text="Ana Example")).to_contain_text("Joined")

    page.goto(reverse("review:export", args=[course.pk, attempt.exam.slug]))
    page.get_by_label("Gradebook").set_input_files(file)
    page.get_by_role("button", name="Pick the column").click()
    page.get_by_role("button", name="See what is filled").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the filled gradebook").click()
    filled = book.replace(b"student@example.edu,,", b"student@example.edu,16.67,")
    assert download.value.path().read_bytes() == filled
