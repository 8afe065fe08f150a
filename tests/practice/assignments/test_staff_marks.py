"""Written parts, queries and regrades at an assignment."""

from decimal import Decimal

import pytest
from django.urls import reverse

from exams.grades.adjustments import adjust, take_back
from exams.grades.scores import ScoreStatus
from practice.drills.solutions import reveal_steps
from review.marking.queue import Pile, withdraw
from review.regrades.actions import approve, start_regrade, undo
from review.regrades.batches import run_until_idle
from tests.support.assignments import change
from tests.support.bank import add_question
from tests.support.regrades import FAULTY, FIXED, side_of


@pytest.mark.parametrize("looked_first", [True, False])
def test_a_marker_is_told_of_a_model_answer_seen_first(
    new_try, check, solve, assignment, ta, client_of, looked_first
):
    change(assignment, question="overfitting")
    if looked_first:
        reveal_steps(new_try(), 1)
    drill = new_try()
    solve(drill)
    check(drill, "remedy", "More data.")
    reveal_steps(new_try(), 1)
    desk = client_of(ta).get(reverse("review:written", args=[ta.course_id, "overfitting", "remedy"])).text
    assert "More data." in desk
    assert ("may have seen a model answer" in desk) == looked_first


def test_a_written_part_is_handed_in_once(new_try, check, solve, score, assignment, ta):
    change(assignment, question="overfitting")
    first = new_try()
    assert "Check (a) first" in check(first, "remedy", "My own words.")
    check(first, "gap", "99")
    assert "Staff will mark it" in check(first, "remedy", "My own words.")
    check(first, "remedy", "Copied from the model.")
    second = new_try()
    solve(second)
    assert "on another try" in check(second, "remedy", "Copied from the model.")
    result = score().counted
    assert (score().status, result.earned + result.unconfirmed) == (ScoreStatus.AWAITS_MARKING, 12)

    pile = Pile(assignment.course, "overfitting", "remedy", ta.user)
    part = first.item.variant.content.part("remedy")
    pile.mark(pile.waiting.get().answer, part, [], "")
    withdraw(pile.own_marks.get())
    assert pile.waiting.get().answer.text == "My own words."
    pile.mark(pile.waiting.get().answer, part, [0, 1], "")
    assert (score().counted.earned, score().status) == (12, ScoreStatus.FINAL)


def test_a_query_leads_to_a_staff_mark(new_try, check, score, student, ta, client_of):
    drill = new_try()
    check(drill, "faulty", "0.987")
    check(drill, "faulty", "0.123")
    client_of(student).post(
        reverse("review:ask", args=[drill.pk, 1, "faulty"]), {"kind": "mark", "text": "?"}
    )
    url = reverse("review:query", args=[ta.course_id, drill.item.queries.get().pk])
    client_of(ta).post(url, {"reply": "Fair.", "points": 3})
    assert score().counted.earned == 3
    assert "Staff gave 3 of 6" in client_of(student).get(drill.get_absolute_url()).text
    take_back(drill.item.adjustments.get())
    assert score().counted.earned == 0
    adjust(drill.item, drill.item.variant.content.part("from_a"), Decimal(6), "On paper.", ta.user)
    assert score().counted.earned == 6


def test_a_regrade_and_its_undo_reach_the_score(new_try, check, score, assignment, course):
    add_question("square", FAULTY, course)
    change(assignment, question="square")
    drill = new_try()
    check(drill, "area", str(side_of(drill.attempt) ** 2))
    add_question("square", FIXED, course)
    regrade = start_regrade(course, "square")
    for step, earned in [(approve, 4), (undo, 0)]:
        run_until_idle(regrade)
        step(regrade)
        run_until_idle(regrade)
        assert score().counted.earned == earned
