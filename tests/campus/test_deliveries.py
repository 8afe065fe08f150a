import threading
from datetime import timedelta

import pytest

from campus.models import CourseLink, Delivery
from campus.platforms import client as platform_client
from campus.scores.comparison import compare_course
from campus.scores.deliveries import deliver, send_again
from campus.scores.turns import claim_turns, take_turn
from courses.models import Course
from exams.grades.adjustments import take_back
from exams.sitting.attempts import start_attempt
from tests.support.bank import add_question
from tests.support.launches import launch, place_of, press, words_of
from tests.support.processes import eventually
from tests.support.regrades import FIXED, sit_right
from tests.support.scores import SQUARES, give_a_point, on_scores, points_taken
from tests.support.stand_in_lms import CANVAS_SUBMISSION, Reply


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
    assert "student Has not come through" in words_of(page())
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
    press(page(), "Send it anyway")
    clock.run()
    assert lms.share_of("ana") == 2 / 3


def test_one_column_that_times_out_does_not_hold_up_another_course(lms, clock, platform, arrive, squares):
    for number in range(6):
        sit_right(start_attempt(arrive(f"s{number}"), squares))
    lms.trouble = lambda request: Reply(504) if request.path.startswith("/lineitems/1/") else None
    clock.run()
    other = Course.objects.create(title="Statistics")
    platform.links.create(deployment="1", context="3", course=other)

    add_question("square", FIXED, other)
    theirs = other.exams.create(slug="squares", source=SQUARES)
    sit_right(start_attempt(place_of(launch(lms, "zed", exam=theirs, context="3", column="2")), theirs))
    clock.run(minutes=5)
    assert lms.share_of("dez", "2") == 1 / 3


def test_a_turn_that_waits_long_in_the_queue_is_still_taken(lms, clock, paper):
    [queued] = claim_turns()
    clock.ahead += timedelta(seconds=61)
    assert claim_turns() == [queued]
    take_turn(*queued)
    assert points_taken(lms) == [1]
