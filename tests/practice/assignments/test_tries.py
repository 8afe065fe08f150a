"""Which tries and checks earn credit."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from courses.enrolment import enrol
from exams.grades.scores import ScoreStatus
from exams.models import MAX_TRIES, Attempt
from exams.sitting.attempts import NotAllowed
from practice.drills.checks import request_check
from practice.drills.marking import mark_check
from practice.drills.new_drill import start_drill
from practice.drills.solutions import reveal_steps
from practice.models import Check
from tests.support.assignments import ask, change
from tests.support.bank import answer, keys_of


def test_fresh_numbers_earn_what_a_second_check_does_not(new_try, check, solve, score, student, client_of):
    home = reverse("practice:home", args=[student.course_id])
    first = new_try()
    check(first, "faulty", "0.987")
    assert "Your first check: 0 of 6" in solve(first, "faulty")
    solve(first, "from_a")
    assert (score().counted.earned, score().status) == (6, ScoreStatus.MAY_RISE)
    assert "1 question left" in client_of(student).get(home).text

    second = new_try()
    assert second.item.variant != first.item.variant
    solve(second)
    assert (score().counted.earned, score().status) == (12, ScoreStatus.FINAL)
    assert "Assignments to do" not in client_of(student).get(home).text
    check(new_try(), "faulty", "0.987")
    assert score().counted.earned == 12


def test_parts_of_different_tries_are_not_added_up(new_try, check, solve, score):
    first = new_try()
    check(first, "faulty", "0.987")
    solve(first, "from_a")
    second = new_try()
    solve(second, "faulty")
    check(second, "from_a", "0.987")
    assert score().counted.earned == 6


def test_an_opened_solution_ends_a_try(new_try, solve, score):
    drill = new_try()
    solve(drill, "faulty")
    reveal_steps(drill, 1)
    assert "earns no points" in solve(drill, "from_a")
    assert score().counted.earned == 6


@pytest.mark.parametrize(("first", "earned"), [("0.31", 6), ("0.47", 0)])
def test_follow_through_is_from_the_first_check(new_try, check, score, first, earned):
    drill = new_try()
    keys = keys_of(drill.attempt)
    carried = f"({keys['from_a']}) * ({keys['faulty']}) / 0.31"
    answer(drill.attempt, faulty="0.31")
    assert "Check (a) first" in check(drill, "from_a", carried)
    assert not Check.objects.exists()
    check(drill, "faulty", first)
    answer(drill.attempt, faulty="0.310")
    check(drill, "from_a", carried)
    assert score().counted.earned == earned


def test_numbers_from_a_drill_or_another_course_are_not_dealt(new_try, student, outsider):
    elsewhere = enrol(student.user, outsider.course)
    seen = {start_drill(each, ["two-suppliers"]).item.variant for each in (student, elsewhere, elsewhere)}
    assert len({*seen, new_try().item.variant}) == 4


def test_numbers_that_are_solved_elsewhere_meanwhile_earn_nothing(new_try, solve, score, student):
    drill = new_try()
    *_, twin = [start_drill(student, ["two-suppliers"]) for _ in range(4)]
    assert twin.item.variant == drill.item.variant
    reveal_steps(twin, 1)
    solve(drill)
    assert score().counted.earned == 0


def test_numbers_whose_key_was_seen_are_never_dealt_for_credit(new_try, assignment):
    for _ in range(4):
        reveal_steps(new_try(), 1)
    Attempt.objects.update(started_at=F("started_at") - timedelta(days=7))
    change(assignment, due=30)
    with pytest.raises(NotAllowed, match="every set of numbers"):
        new_try()
    assert Attempt.objects.count() == 4


def test_numbers_that_were_dealt_but_never_marked_can_earn_credit(new_try, solve, score, student):
    for _ in range(4):
        start_drill(student, ["two-suppliers"])
    solve(new_try())
    assert score().counted.earned == 12


def test_what_is_sent_twice_counts_once(new_try, score):
    drill = new_try()
    assert new_try() == drill
    asked = ask(drill, "faulty", keys_of(drill.attempt)["faulty"])
    assert request_check(drill, asked.answer) == asked
    assert not score().is_finished
    for _ in range(2):
        mark_check(asked.pk)
    mark_check(request_check(drill, asked.answer).pk)
    assert (score().counted.earned, score().is_finished) == (6, True)


def test_a_failure_of_the_grader_uses_up_nothing(new_try, solve, score):
    drill = new_try()
    ask(drill, "faulty", "0.987")
    Check.objects.update(tries=MAX_TRIES)
    assert not score().is_finished
    solve(drill)
    assert (score().counted.earned, score().is_final) == (12, True)


def test_an_answer_that_the_grader_failed_on_counts_after_the_solution(new_try, score):
    drill = new_try()
    failed = ask(drill, "faulty", keys_of(drill.attempt)["faulty"])
    Check.objects.update(tries=MAX_TRIES)
    reveal_steps(drill, 1)
    mark_check(request_check(drill, failed.answer).pk)
    assert (score().counted.earned, score().is_finished) == (6, True)
