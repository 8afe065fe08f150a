from decimal import Decimal

from django.urls import reverse

from exams.grades.adjustments import adjust
from review.results.analysis.choices import choices_picked
from review.results.responses import responses_to
from tests.support.regrades import FAULTY, FIXED, REWORDED, sit_right, sit_wrong, totals


def give(attempt, name, points, ta):
    item = attempt.items.get()
    return adjust(item, item.variant.content.part(name), Decimal(points), "Why.", ta.user)


def test_giving_everyone_the_points_includes_those_whom_staff_marked(sitter, regrade_to, ta):
    attempt = sit_right(sitter("student"), length="1")
    give(attempt, "length", 1, ta)
    regrade_to(REWORDED, length="credited")
    assert totals(attempt) == (8, 12)
    give(attempt, "length", 0, ta)
    assert totals(attempt) == (4, 12)


def test_the_dry_run_lists_staff_marks_that_disagree_with_the_new_key(
    sitter, dry_run, ta, instructor, client_of
):
    give(sit_right(sitter("Agrees")), "area", 4, ta)
    give(sit_right(sitter("Lower")), "area", 1, ta)
    give(sit_wrong(sitter("Elsewhere")), "length", 1, ta)
    page = client_of(instructor).get(dry_run(FIXED).get_absolute_url())
    listed = [
        (each.item.attempt.enrolment.name, each.disagreements) for each in page.context["disagreements"]
    ]
    assert listed == [("Lower", [["area", 1, 4]])]
    assert "Staff marks that disagree" in page.text


def test_results_follow_a_regraded_choice_beneath_a_staff_mark(sitter, exam, regrade_to, ta):
    sit_right(sitter("plain"), shape="0")
    give(sit_right(sitter("adjusted"), shape="0"), "shape", 1, ta)
    regrade_to(FAULTY.replace("[x] A rhombus", "[ ] A rhombus").replace("[ ] A circle", "[x] A circle"))
    choices = choices_picked([each for each in responses_to(exam) if each.part.name == "shape"])
    assert [choice.right_in for choice in choices] == [2, 0, 0, 0]


def test_a_finished_regrade_is_not_offered_again(sitter, course, regrade_to, instructor, client_of):
    sit_right(sitter("student"))
    regrade_to(FAULTY.replace("title: A square", "title: One square"))
    start = reverse("review:regrade", args=[course.pk, "square"])
    assert "Start a dry run" not in client_of(instructor).get(start).text
    assert "nothing to regrade" in client_of(instructor).post(start).text


def test_decisions_that_come_after_a_colleagues_are_said_to_be_unused(sitter, dry_run, instructor, client_of):
    sit_right(sitter("student"))
    url = dry_run(REWORDED, length="credited").get_absolute_url()
    page = client_of(instructor).post(url, {"part-length": "dropped"}, follow=True).text
    assert "Your decisions were not used" in page
    assert "Give everyone the points" in page
