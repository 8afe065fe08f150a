import pytest
from django.test import Client
from django.urls import reverse

from campus.launches.identities import forget_identities
from campus.models import Column
from courses.enrolment import remove, restore
from exams.grades.adjustments import take_back
from exams.sitting.attempts import start_attempt
from exams.sitting.deadlines import accommodate
from mockterm.accounts.deletion import delete_account
from practice.assignments.worksheets import start_try, start_worksheet
from practice.drills.checks import request_check
from practice.drills.marking import mark_check
from review.regrades.actions import approve, start_regrade, undo
from review.regrades.batches import run_until_idle
from tests.support.bank import add_question, answer, keys_of, sit
from tests.support.exams import from_now
from tests.support.launches import arrive_as_new, launch, place_of, press, words_of
from tests.support.regrades import FAULTY, FIXED, sit_right
from tests.support.scores import SQUARES, edit, give_a_point, on_scores, points_taken
from tests.support.stand_in_lms import Reply


def test_a_score_goes_back_once_and_again_with_each_adjustment(lms, clock, paper, ta):
    clock.run()
    clock.run(hours=1)
    assert (lms.share_of("ana"), points_taken(lms)) == (1 / 3, [1])
    adjustment = give_a_point(paper, "length", ta)
    clock.run()
    take_back(adjustment)
    clock.run()
    assert points_taken(lms) == [1, 2, 1]
    assert [each.service for each in lms.requests].count("token") == 1


def test_a_paper_that_is_graded_is_sent_at_the_next_sweep(lms, clock, arrive, squares):
    student = arrive("ana")
    clock.run()
    sit_right(start_attempt(student, squares))
    clock.run()
    assert points_taken(lms) == [1]


def test_a_regrade_and_its_undo_are_sent(lms, clock, arrive, course, squares):
    add_question("square", FAULTY, course)
    sit_right(start_attempt(arrive("ana"), squares))
    clock.run()
    add_question("square", FIXED + "\n", course)
    regrade = start_regrade(course, "square")
    for step in approve, undo:
        run_until_idle(regrade)
        regrade.refresh_from_db()
        step(regrade)
        run_until_idle(regrade)
        clock.run()
    assert points_taken(lms) == [0, 1, 0]


def test_marks_wait_for_their_release_and_go_when_the_exam_closes(lms, clock, arrive, squares, page):
    edit(squares, f"closes: {from_now(2).isoformat()}")
    sit_right(start_attempt(arrive("ana"), squares))
    clock.run()
    assert (lms.taken, "Marks are not released" in words_of(page())) == ([], True)
    clock.run(minutes=2, seconds=10)
    assert points_taken(lms) == [1]


def test_marks_that_are_hidden_again_before_they_arrive_are_not_sent(lms, clock, paper, squares, client_of):
    lms.trouble = on_scores(Reply(500))
    clock.run()
    lms.trouble = on_scores(None)
    edit(squares, "show_marks: never")
    clock.run(hours=1)
    assert lms.taken == []
    assert "campus.Delivery" not in client_of(paper.enrolment).get(reverse("account_data")).json()
    edit(squares, "")
    clock.run()
    assert points_taken(lms) == [1]


def test_a_pending_score_is_never_sent_and_erases_nothing(lms, clock, arrive, exam, page):
    student = arrive("ana", exam)
    first = start_attempt(student, exam)
    sit(first, faulty=keys_of(first)["faulty"])
    clock.run()
    share = lms.share_of("ana")
    second = start_attempt(student, exam)
    sit(second, **keys_of(second), remedy="It overfits.")
    clock.run()
    assert (lms.share_of("ana"), len(lms.taken)) == (share, 1)
    assert "Written answers await marking" in words_of(page())


def test_an_assignment_follows_its_checks_and_an_extension(lms, clock, arrive, course):
    source = f"{SQUARES}kind: assignment\ndue: {from_now(-60).isoformat()}\nlate_credit: 50"
    assignment = course.exams.create(slug="week-1", source=source)
    student = arrive("ana", assignment)
    drill = start_try(student, start_worksheet(student, assignment).questions.get())
    answer(drill.attempt, area=keys_of(drill.attempt)["area"])
    mark_check(request_check(drill, drill.item.answers.get()).pk)
    clock.run()
    assignment.accommodations.create(enrolment=student, closes=from_now(60))
    clock.run(minutes=5)
    assert points_taken(lms) == [0.5, 1]


def test_an_assignment_that_was_only_begun_is_a_zero_once_it_is_over(lms, clock, arrive, course):
    source = f"{SQUARES}kind: assignment\ndue: {from_now(60).isoformat()}"
    assignment = course.exams.create(slug="week-1", source=source)
    start_worksheet(arrive("ana", assignment), assignment)
    clock.run(minutes=5)
    assert points_taken(lms) == []
    clock.run(hours=1)
    assert points_taken(lms) == [0]


def test_work_from_before_the_activity_was_opened_is_sent(lms, clock, arrive, squares):
    sit_right(start_attempt(arrive("ana", exam=None), squares))
    clock.run()
    arrive("ben")
    clock.run()
    assert points_taken(lms) == [1]


def test_an_activity_that_now_opens_something_else_gets_no_more_of_the_old(lms, clock, paper, arrive, exam):
    arrive("ben", exam)
    clock.run()
    assert (lms.taken, Column.objects.get().exam) == ([], exam)


def test_an_old_button_does_not_point_a_column_back_at_the_old_exam(lms, clock, arrive, squares, course):
    other = course.exams.create(slug="other", source=SQUARES.replace("Squares", "Other"))
    ana = arrive("ana")
    sit_right(start_attempt(ana, squares))
    left_open = launch(lms, "ben", exam=squares, is_framed=True)
    arrive("ana", other)  # the teacher has selected another exam for the activity
    paper = start_attempt(ana, other)
    sit(paper, **keys_of(paper))
    clock.run()
    right = lms.share_of("ana")
    press(left_open, "Open Mockterm", Client())
    clock.run()
    assert (Column.objects.get().exam, lms.share_of("ana")) == (other, right)


def test_marks_that_an_extension_hides_again_are_not_sent(lms, clock, arrive, squares):
    edit(squares, f"closes: {from_now(2).isoformat()}")
    sit_right(start_attempt(arrive("ana"), squares))
    ben = arrive("ben")
    lms.trouble = on_scores(Reply(500))
    clock.run(minutes=3)
    accommodate(squares, ben, closes=from_now(60))
    lms.trouble = on_scores(None)
    clock.run(seconds=10)
    assert lms.taken == []


@pytest.mark.parametrize("start_again", [delete_account, forget_identities])
def test_a_new_account_buys_no_second_try_in_the_gradebook(lms, clock, paper, squares, page, start_again):
    edit(squares, "attempts: 1")
    clock.run()
    start_again(paper.enrolment.user)
    again = start_attempt(place_of(arrive_as_new(lms, "ana", exam=squares)), squares)
    sit(again, **keys_of(again))
    clock.run()
    assert (points_taken(lms), "in an earlier account" in words_of(page())) == ([1], True)
    press(page(), "Send it anyway")
    clock.run()
    assert points_taken(lms) == [1, 3]


def test_a_score_that_staff_have_let_through_follows_its_later_changes(lms, clock, paper, squares, page, ta):
    delete_account(paper.enrolment.user)
    again = sit_right(start_attempt(place_of(arrive_as_new(lms, "ana", exam=squares)), squares))
    clock.run()
    press(page(), "Send it anyway")
    clock.run()
    give_a_point(again, "length", ta)
    clock.run()
    assert points_taken(lms) == [1, 2]


def test_a_course_that_is_brought_back_sends_scores_as_soon_as_any(
    lms, clock, paper, course, instructor, client_of
):
    remove(paper.enrolment)
    course.is_archived = True
    course.save()
    clock.run()
    client_of(instructor).post(reverse("next_term:archive", args=[course.pk]))
    restore(paper.enrolment)
    clock.run(minutes=5)
    assert points_taken(lms) == [1]
