import re

from django.urls import reverse
from playwright.sync_api import expect

from exams.models import Exam
from questions.models import Question
from tests.support.exams import url_of


def test_a_new_instructor_reaches_a_published_exam(page_of, instructor, exam):
    instructor.user.may_create_courses = True
    instructor.user.save()
    Question.objects.filter(slug="two-suppliers").update(title="Which supplier, Zoë or Søren?")
    Question.objects.update(minutes=10)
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
    expect(page.locator("#total")).to_have_text("3 questions · 30 points · about 30 minutes of work")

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


def test_points_follow_the_work_until_they_are_typed(page_of, instructor, exam):
    for slug, minutes in ("two-suppliers", 4), ("parabola", 8), ("overfitting", 9):
        Question.objects.filter(slug=slug).update(minutes=minutes)
    page = page_of(instructor)
    page.goto(url_of("edit", exam))
    total, points = page.locator("#total"), page.get_by_label("Points each")
    expect(total).to_have_text("3 questions · 36 points · about 21 minutes of work")
    page.get_by_role("button", name="Give each its own points").click()
    expect(total).to_contain_text("21 points")
    points.last.fill("20")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    exam.refresh_from_db()
    assert [(*each.questions, each.points) for each in exam.spec.sections] == [
        ("two-suppliers", 4),
        ("parabola", 8),
        ("overfitting", 20),
    ]


def test_unticking_a_topic_gives_a_section_all_its_questions_again(page_of, instructor, exam):
    page = page_of(instructor)
    page.goto(url_of("edit", exam))
    topic, pick = page.get_by_role("checkbox", name="Prediction whole topic"), page.get_by_label("Pick")
    page.get_by_text("Choose questions").first.click()
    topic.check()
    expect(pick).to_have_value("3")
    topic.uncheck()
    expect(pick).to_have_value("")
    topic.check()
    page.get_by_role("button", name="Done").click()
    pick.fill("2")
    page.get_by_role("button", name="Remove Prediction").click()
    expect(pick).to_have_value("2")


def test_a_new_exam_outlives_back_and_a_change_of_editor(page_of, instructor, exam):
    page = page_of(instructor)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(exam.course.get_absolute_url())
    page.get_by_role("link", name="New exam").click()
    page.get_by_text("Choose questions").first.click()
    page.get_by_role("checkbox", name="A parabola").check()
    page.get_by_role("button", name="Done").click()

    def expect_restored():
        expect(page.get_by_role("link", name="Drop them")).to_be_visible()
        page.wait_for_load_state()

    page.evaluate("history.back()")
    page.get_by_role("link", name="New exam").click()
    expect_restored()
    page.get_by_role("link", name="YAML file").click()
    file = page.get_by_label("The exam’s file")
    expect(file).to_have_value(re.compile("- parabola"))
    expect_restored()
    page.evaluate("history.back()")  # with no title yet, which a file must have
    expect(page.locator(".pool li")).to_contain_text("A parabola")
    expect_restored()

    page.get_by_role("link", name="YAML file").click()
    expect(file).to_have_value(re.compile("- parabola"))
    expect_restored()
    file.fill(f"title: Typed\ncloses: 2020-01-01 09:00\n{file.input_value()}")
    page.get_by_role("link", name="Form", exact=True).click()
    expect(page.get_by_label("Title")).to_have_value("Typed")
    page.get_by_role("button", name="Save and publish").click()
    page.get_by_role("button", name="Publish it anyway").click()
    expect(page.locator("h1 + .badge")).to_have_text("Closed")
    assert Exam.objects.get(slug="typed", published=True).spec.sections[0].questions == ("parabola",)
    page.goto(reverse("exams:new", args=[exam.course_id]))
    expect(page.locator("#editor")).to_have_attribute("data-state", "saved")
    assert not [key for key in page.evaluate("Object.keys(sessionStorage)") if key.startswith("exam:")]
