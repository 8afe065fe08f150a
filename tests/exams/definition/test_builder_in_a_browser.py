from playwright.sync_api import expect

from exams.models import Exam
from questions.models import Question


def test_a_new_instructor_reaches_a_published_exam(page_of, instructor, exam):
    instructor.user.may_create_courses = True
    instructor.user.save()
    Question.objects.filter(slug="two-suppliers").update(title="Which supplier, Zoë or Søren?")
    page = page_of(instructor, timezone_id="America/Edmonton")
    page.goto("/courses/new/")
    expect(page.get_by_label("Time zone")).to_have_value("America/Edmonton")
    page.get_by_label("Title").fill("My course")
    page.get_by_role("button", name="Create the course").click()
    page.get_by_role("link", name="Build one").click()

    def choose(section, *searches):
        page.get_by_role("group", name=f"Section {section}").get_by_text("Choose questions").click()
        for words, label in searches:
            page.get_by_label("Search the bank").fill(words)
            page.locator("#picker").get_by_role("checkbox", name=label).check()
        page.get_by_role("button", name="Done").click()

    page.get_by_label("Title").fill("My midterm")
    choose(1, ("suppliers zoe SOREN", "Which supplier"), ("parab", "A parabola"))
    page.get_by_role("button", name="Move A parabola up").click()
    for _ in range(2):
        page.get_by_role("button", name="Add a section").click()
    choose(3, ("prediction", "Prediction whole topic"))
    page.get_by_role("button", name="Remove this section").nth(1).click()
    page.get_by_role("button", name="Move this section up").last.click()
    expect(page.locator("#total")).to_have_text("3 questions · 30 points")

    page.get_by_label("Closes").fill("2100-03-14T02:30")
    page.get_by_role("button", name="Save and publish").click()
    expect(page.locator(".errorlist")).to_contain_text("there is no 02:30")
    page.get_by_label("Closes").fill("2100-03-14T03:30")
    page.get_by_role("button", name="Save and publish").click()
    expect(page.locator("h1 + .badge")).to_have_text("Open until Sun 14 Mar 2100, 03:30 MDT")
    sections = Exam.objects.get(slug="my-midterm", published=True).spec.sections
    assert [(each.topics, each.questions) for each in sections] == [
        (("prediction",), ()),
        ((), ("parabola", "two-suppliers")),
    ]
