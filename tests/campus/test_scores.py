import threading
from datetime import timedelta
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from campus.models import Column, CourseLink, Delivery
from campus.platforms import client as platform_client
from campus.scores.comparison import compare_course
from campus.scores.deliveries import deliver, send_again
from campus.scores.turns import claim_turns, take_turn
from exams.definition.edits import save_exam
from exams.grades.adjustments import adjust, take_back
from exams.sitting.attempts import start_attempt
from practice.assignments.worksheets import start_try, start_worksheet
from practice.drills.checks import request_check
from practice.drills.marking import mark_check
from review.regrades.actions import approve, start_regrade, undo
from review.regrades.batches import run_until_idle
from tests.support.bank import add_question, answer, keys_of, sit
from tests.support.exams import from_now
from tests.support.launches import launch, press, user_of, words_of
from tests.support.processes import eventually
from tests.support.regrades import FAULTY, FIXED, sit_right
from tests.support.stand_in_lms import CANVAS_SUBMISSION, Reply

SQUARES = "title: Squares\nsections: [{questions: square, points: 3}]\n"


class Clock:
    """Ahead of the real one by as much as a test has waited."""

    def __init__(self, monkeypatch):
        self.ahead, real = timedelta(0), timezone.now
        monkeypatch.setattr(timezone, "now", lambda: real() + self.ahead)

    def run(self, **wait):
        """Does what the sweep and the worker would, after that long."""
        self.ahead += timedelta(**wait or {"seconds": 3})
        while turns := claim_turns():
            for turn in turns:
                take_turn(*turn)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def squares(course):
    add_question("square", FIXED, course)
    return course.exams.create(slug="squares", source=SQUARES)


@pytest.fixture
def arrive(lms, link, squares):
    return lambda login, exam=squares: user_of(launch(lms, login, exam=exam)).enrolments.get()


@pytest.fixture
def paper(arrive, squares):
    """Ana's, with 1 point of 3."""
    return sit_right(start_attempt(arrive("ana"), squares))


@pytest.fixture
def page(ta, client_of, course):
    return lambda: client_of(ta).get(reverse("campus:column", args=[course.pk, Column.objects.get().pk]))


def give_a_point(attempt, name, author):
    item = attempt.items.get()
    return adjust(item, item.variant.content.part(name), Decimal(1), "Agreed.", author.user)


def points_taken(lms):
    return [each["scoreGiven"] for each in lms.taken]


def on_scores(reply):
    return lambda request: reply if request.service == "scores" else None


def edit(exam, settings):
    exam.refresh_from_db()
    save_exam(exam, SQUARES + settings, exam.revision)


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


@pytest.mark.parametrize("reply", [Reply(503), Reply(500), Reply(429), Reply(401), Reply(404), Reply(302)])
def test_a_platform_that_is_down_for_a_day_gets_only_the_newest_score(lms, clock, paper, ta, page, reply):
    lms.trouble = lambda request: reply if request.service in ("scores", "token") else None
    clock.run()
    lms.trouble = on_scores(reply)
    give_a_point(paper, "length", ta)
    for _ in range(12):
        clock.run(hours=2)
    assert str(reply.status) in words_of(page())
    lms.trouble = on_scores(None)
    clock.run(hours=4)
    assert points_taken(lms) == [2]
    assert "Moodle took 2 of 3" in words_of(page())


def test_an_outage_pauses_the_platform_but_one_locked_grade_holds_up_nobody(lms, clock, arrive, squares):
    for login in "abcdef":
        sit_right(start_attempt(arrive(login), squares))
    lms.requests.clear()
    lms.trouble = on_scores(Reply(503))
    clock.run()
    assert [each.service for each in lms.requests].count("scores") == 3
    lms.trouble = lambda request: Reply(500) if b'"userId": "f"' not in request.body else None
    clock.run(minutes=1)
    assert [each["userId"] for each in lms.taken] == ["f"]


def test_a_platform_that_asks_for_time_gets_it(lms, clock, paper):
    lms.trouble = on_scores(Reply(429, None, [("Retry-After", "120")]))
    clock.run()
    lms.trouble = on_scores(None)
    clock.run(seconds=100)
    assert lms.taken == []
    clock.run(seconds=30)
    assert points_taken(lms) == [1]


def test_a_revoked_token_is_replaced_at_once(lms, clock, paper, ta):
    clock.run()
    lms.tokens.clear()
    give_a_point(paper, "length", ta)
    clock.run()
    assert points_taken(lms) == [1, 2]


def test_a_request_that_was_held_up_never_replaces_a_newer_score(lms, clock, paper, ta, monkeypatch):
    held, given_up = [], threading.Event()

    def hold(request):
        if request.service == "scores":
            held.append(request)
            given_up.wait()
            return Reply(504)
        return None

    clock.run()
    adjustment = give_a_point(paper, "length", ta)
    lms.trouble = hold
    with monkeypatch.context() as impatient:
        impatient.setattr(platform_client, "SECONDS_TO_ANSWER", 0.05)
        clock.run()
    given_up.set()
    eventually(lambda: held)
    lms.trouble = on_scores(None)
    take_back(adjustment)
    clock.run(minutes=1)
    assert (lms.usual_answer(held[0]).status, points_taken(lms)) == (409, [1, 1])


def test_a_worker_that_froze_with_an_old_score_in_hand_sends_nothing(lms, clock, paper, platform, ta):
    compare_course(CourseLink.objects.get())
    in_hand = Delivery.objects.get()
    give_a_point(paper, "length", ta)
    clock.run()
    deliver(platform, in_hand)
    assert points_taken(lms) == [2]


def test_two_scores_never_share_a_second(lms, clock, paper, ta):
    for name in "length", "shape":
        clock.run(seconds=0)
        give_a_point(paper, name, ta)
    clock.run(seconds=0)
    clock.run()
    assert lms.share_of("ana") == 1
    assert [each.service for each in lms.requests].count("scores") == len(lms.taken)


def test_a_turn_runs_once_and_a_lost_one_is_begun_again(lms, clock, paper):
    [lost] = claim_turns()
    assert claim_turns() == []
    clock.run(seconds=61)
    send_again(Delivery.objects.all())
    clock.ahead += timedelta(seconds=3)
    take_turn(*lost)
    assert points_taken(lms) == [1]


def test_staff_see_why_a_score_was_refused_and_send_it_again(lms, clock, paper, squares, student, page):
    sit_right(start_attempt(student, squares))
    lms.trouble = on_scores(Reply(422, {"errors": "This course has <i>concluded</i>"}))
    clock.run()
    assert "Refused It answered “422" in words_of(page())
    assert "This course has concluded" in words_of(page())
    assert "student Has not yet come here" in words_of(page())
    lms.trouble = on_scores(None)
    assert "1 score will be sent" in words_of(press(page(), "Send those with a problem again"))
    clock.run()
    assert points_taken(lms) == [1]


@pytest.mark.parametrize("product", ["canvas"])
def test_canvas_gets_one_submission_in_time_and_its_corrections(lms, clock, paper, ta):
    clock.run(days=3)
    give_a_point(paper, "length", ta)
    clock.run()
    first, second = (each[CANVAS_SUBMISSION] for each in lms.taken)
    assert (first["new_submission"], second["new_submission"], lms.share_of("ana")) == (True, False, 2 / 3)
    paper.refresh_from_db()
    assert first["submitted_at"] == paper.closed_at.isoformat(timespec="milliseconds")


@pytest.mark.parametrize("product", ["canvas"])
def test_a_teachers_own_grade_in_canvas_stays_until_staff_replace_it(lms, clock, paper, ta, page):
    clock.run()
    lms.grades["1", "ana"] = 0.9, 0
    give_a_point(paper, "length", ta)
    clock.run()
    press(page(), "Send all again")
    clock.run()
    assert (lms.share_of("ana"), "The gradebook has 90.0%" in words_of(page())) == (0.9, True)
    press(page(), "Replace it")
    clock.run()
    assert lms.share_of("ana") == 2 / 3
