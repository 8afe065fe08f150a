import ast

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from grading import mark
from questions.format.files import BUILT_IN_BANK, question_files, read_source
from questions.format.template import read_template
from questions.models import Draft
from questions.sandbox.jobs import DrawMany
from questions.sandbox.runner import run
from review.results.mining.declaration import CannotDeclare, with_mistake
from tests.support.bank import QUESTIONS

SLIP = "share * rate_a / rate_b"


def test_an_instructor_turns_a_mined_slip_into_a_mistake_that_the_grader_knows(
    page_of, class_with_a_slip, instructor
):
    page = page_of(instructor, viewport={"width": 360, "height": 700})
    page.goto(reverse("review:list", args=[instructor.course_id]))
    for link in ("Bayes", "Which supplier made the faulty part? (b)"):
        page.get_by_role("link", name=link, exact=True).click()
        expect(page.locator("h1")).to_have_text(link.removesuffix(" (b)"))
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_text("Declare this mistake").click()
    assert Axe().run(page).violations_count == 0
    page.get_by_label("What should a student").fill('Divide by $P(\\text{F})$,\nnot by "B\'s rate".')
    page.get_by_role("button", name="Add it and open the editor").click()
    expect(page.get_by_text("The mistake is in your draft")).to_be_visible()
    assert page.url.endswith("/two-suppliers/edit/")

    (drawn,) = run(DrawMany(Draft.objects.get(author=instructor.user).source, 1), trusted=True)
    typed = "{share} * {rate_a} / {rate_b}".format(**drawn.content.parameters)
    assert (
        mark(typed, drawn.content.keys["from_a"]).message == 'Divide by $P(\\text{F})$, not by "B\'s rate".'
    )


def test_only_an_instructor_declares_only_what_was_found_and_their_draft_is_kept(
    class_with_a_slip, course, instructor, ta, outsider, client_of
):
    def declare(who=instructor, slip=SLIP, explanation="Wrong divisor."):
        url = reverse("review:declare", args=[course.pk, "bayes", "two-suppliers", "from_a"])
        return client_of(who).post(url, {"slip": slip, "explanation": explanation}, follow=True)

    assert (declare(ta).status_code, declare(outsider).status_code) == (403, 404)
    assert "Choose the mistake again. You wrote: Wrong divisor." in declare(slip="share").text
    assert "Say what a student should be told" in declare(explanation=" ").text
    assert not Draft.objects.exists()

    begun = QUESTIONS["two-suppliers"] + "\nMy own addition.\n"
    course.question_drafts.create(slug="two-suppliers", author=instructor.user, source=begun, base=0)
    declare()
    assert "declared already" in declare().text
    added = f'    mistake({SLIP}, "Wrong divisor."),\n'
    assert Draft.objects.get().source == begun.replace(")\n\ndef verify", f"{added})\n\ndef verify")


def question(code):
    return f"---\ntitle: Größe\n---\n```python\n{code}\n```\n## x\nWhat?\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x = number(σ + 1)", "x = number(σ + 1, NEW)"),
        ("x = number((σ + 1))  # a, b", "x = number((σ + 1), NEW)  # a, b"),
        ("x = number(σ + 1, exact=True)", "x = number(σ + 1, NEW, exact=True)"),
        ("x = number(σ + 1, *slips,)", "x = number(σ + 1, *slips, NEW)"),
        ("x = number(\n    σ + 1,  # why\n)", "x = number(\n    σ + 1,  # why\n    NEW,\n)"),
        ("x = number(\n    σ + 1  # a, b\n)", "x = number(\n    σ + 1  # a, b\n, NEW)"),
        (
            "x = number(\n    σ + 1,\n    exact=True,\n)",
            "x = number(\n    σ + 1,\n    NEW,\n    exact=True,\n)",
        ),
    ],
)
def test_the_mistake_fits_the_layout_of_the_declaration(before, after):
    wanted = question(after.replace("NEW", 'mistake(2 * (σ + 1), "Halve it.")'))
    assert with_mistake(question(before), "x", "2 * <key>", "Halve it.") == wanted


@pytest.mark.parametrize("code", ["x = (", "y = number(1)", "x = helper(1)", "x = number(1)\nx = number(2)"])
def test_a_declaration_that_cannot_be_found_is_left_alone(code):
    with pytest.raises(CannotDeclare):
        with_mistake(question(code), "x", "a", "Why.")


def test_a_mistake_can_be_added_to_the_banks_numeric_parts():
    def mistakes(source):
        return ast.unparse(ast.parse(read_template(source).code.text)).count("mistake(")

    sources = [read_source(path) for path in question_files(BUILT_IN_BANK)][::4]
    parts = [
        (text, name)
        for text in sources
        for name in read_template(text).sections
        if f"\n{name} = number(" in text
    ]
    assert len(parts) > 10
    for source, name in parts:
        assert mistakes(with_mistake(source, name, "<key> + 17", "Why.")) == mistakes(source) + 1
