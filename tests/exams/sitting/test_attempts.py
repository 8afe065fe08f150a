from collections import Counter
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from exams.definition.selection import NotReady, choose_questions
from exams.definition.spec import read_spec
from exams.models import MAX_TRIES, Attempt, Item
from exams.sitting.attempts import (
    close_attempt,
    close_expired_attempts,
    resend_overdue_attempts,
    start_attempt,
)
from exams.sitting.backlog import pause_for_backlog
from questions.models import Version
from tests.support.bank import (
    QUESTIONS,
    add_question,
    add_waiting_attempts,
    classmates,
    keys_of,
    set_deadline,
    sit,
)


def test_starting_twice_gives_one_attempt(student, exam, attempt):
    assert start_attempt(student, exam) == attempt
    assert attempt.deadline - attempt.started_at == timedelta(minutes=10)
    assert [item.title for item in attempt.items.all()][1:] == ["A parabola", "A gap between errors"]


def test_an_expired_attempt_is_closed_when_another_is_started(student, exam, attempt):
    set_deadline(attempt, -10)
    assert start_attempt(student, exam) != attempt
    attempt.refresh_from_db()
    assert (attempt.state, attempt.closed_at) == ("waiting", attempt.deadline)


def test_submitting_twice_sends_one_task(attempt, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks() as sent:
        assert close_attempt(attempt.pk).closed_at == close_attempt(attempt.pk).closed_at
    assert len(sent) == 1


@pytest.mark.parametrize(("seconds_left", "is_open"), [(60, True), (-1, False)])
def test_the_timer_submits_only_if_the_server_agrees(attempt, student, client_of, seconds_left, is_open):
    set_deadline(attempt, seconds_left)
    reply = client_of(student).post(reverse("exams:submit", args=[attempt.pk]), {"onlyIfTimeIsUp": "true"})
    assert reply.json()["clock"]["open"] == Attempt.objects.get().is_open == is_open


@pytest.mark.parametrize(
    ("ahead", "before_leaving", "pause"),
    [(0, 0, 300), (20, 4000, 4000), (200, 8000, 8000), (600, 16_000, 16_000)],
)
def test_a_page_asks_less_often_while_many_are_ahead(
    attempt, student, client_of, ahead, before_leaving, pause
):
    add_waiting_attempts(classmates(student, ahead))
    reply = client_of(student).post(reverse("exams:submit", args=[attempt.pk]))
    assert reply.json()["clock"]["pause"] == before_leaving
    assert f"every {pause}ms" in client_of(student).get(reverse("exams:result", args=[attempt.pk])).text


def pause_of(attempt, client):
    return client.get(reverse("exams:clock", args=[attempt.pk])).json()["clock"]["pause"]


def test_nobody_waits_for_those_behind_them(attempt, student, client_of):
    close_attempt(attempt.pk)
    add_waiting_attempts(classmates(student, 300))
    assert pause_of(attempt, client_of(student)) == 0


def test_one_students_many_papers_hold_up_nobody_else(attempt, student, client_of):
    add_waiting_attempts(classmates(student, 1) * 300)
    close_attempt(attempt.pk)
    assert pause_of(attempt, client_of(student)) == 0


def test_a_graded_paper_is_shown_however_many_wait(attempt, student, client_of):
    add_waiting_attempts(classmates(student, 300))
    sit(attempt)
    assert pause_of(attempt, client_of(student)) == 0


def test_the_exam_page_does_not_hold_a_student_while_the_worker_is_away(attempt, student, client_of):
    add_waiting_attempts(classmates(student, 300))
    set_deadline(attempt, -300)
    assert pause_of(attempt, client_of(student)) == 0
    assert "Grading is waiting" in client_of(student).get(reverse("exams:result", args=[attempt.pk])).text


def test_a_class_that_was_closed_together_has_a_place_each_in_the_queue(student):
    add_waiting_attempts(classmates(student, 21))
    Attempt.objects.update(state_since=timezone.now())
    assert [pause_for_backlog(each) for each in Attempt.objects.order_by("pk")] == [0] * 20 + [4000]


@pytest.mark.parametrize(("seconds_left", "state"), [(60, "open"), (-1, "open"), (-6, "waiting")])
@pytest.mark.usefixtures("stopped_clock")
def test_the_sweep_closes_what_has_expired(attempt, seconds_left, state):
    set_deadline(attempt, seconds_left)
    close_expired_attempts()
    assert Attempt.objects.get().state == state


@pytest.mark.parametrize(
    ("state", "age", "tries", "becomes", "sends"),
    [
        ("waiting", 1, 0, "waiting", 0),
        ("waiting", 60, 0, "waiting", 1),
        ("grading", 1, 1, "grading", 0),
        ("grading", 60, 1, "waiting", 1),
        ("grading", 60, MAX_TRIES, "failed", 0),
        ("graded", 60, 1, "graded", 0),
    ],
)
@pytest.mark.usefixtures("stopped_clock")
def test_the_sweep_resends_what_is_overdue(
    attempt, django_capture_on_commit_callbacks, state, age, tries, becomes, sends
):
    Attempt.objects.update(state=state, tries=tries, state_since=timezone.now() - timedelta(seconds=age))
    with django_capture_on_commit_callbacks() as sent:
        resend_overdue_attempts()
    assert (Attempt.objects.get().state, len(sent)) == (becomes, sends)


def test_a_student_sees_every_variant_before_any_again_and_then_the_oldest(student, exam):
    dealt = []
    for _ in range(8):
        attempt = start_attempt(student, exam)
        dealt.append(attempt.items.first().variant_id)
        close_attempt(attempt.pk)
    assert len(set(dealt[:4])) == 4
    assert dealt[4:] == dealt[:4]


def test_a_class_is_dealt_the_variants_evenly(member, exam, django_capture_on_commit_callbacks):
    for number in range(8):
        with django_capture_on_commit_callbacks(execute=True):
            start_attempt(member(f"s{number}"), exam)
    assert set(Counter(Item.objects.values_list("variant")).values()) == {2}


def test_overlapping_sections_are_always_filled_without_repeats(course, exam):
    spec = read_spec("""
        title: Overlap
        sections:
          - {topics: [probability, optimisation, prediction], pick: 1, points: 1}
          - {questions: [parabola, overfitting], pick: 1, points: 1}
          - {questions: [parabola], points: 1}
    """)
    for _ in range(10):
        assert [q.slug for _, q in choose_questions(spec, course)] == [
            "two-suppliers",
            "overfitting",
            "parabola",
        ]


def test_a_question_that_failed_a_check_is_not_dealt_and_staff_are_told(student, ta, exam, client_of):
    Version.objects.filter(question__slug="parabola").update(problem="line 1: wrong")
    with pytest.raises(NotReady):
        start_attempt(student, exam)
    assert "Start the exam" not in client_of(student).get(exam.get_absolute_url()).text
    assert "failed a check" in client_of(ta).get(exam.course.get_absolute_url()).text


def test_a_running_attempt_keeps_its_version(attempt, course):
    before = keys_of(attempt)
    add_question(
        "overfitting", QUESTIONS["overfitting"].replace("from: 20, to: 35", "from: 60, to: 90"), course
    )
    assert keys_of(attempt) == before


def test_no_response_holds_a_key_before_submission(client_of, student, attempt):
    client, key = client_of(student), keys_of(attempt)["from_a"]
    responses = [
        client.get(reverse(f"exams:{name}", args=[attempt.pk]), follow=True)
        for name in ("attempt", "result", "progress", "clock")
    ] + [
        client.post(reverse(f"exams:{name}", args=[attempt.pk, 1, "from_a"]), {"text": "1", "replaces": 0})
        for name in ("preview", "save")
    ]
    secrets = [
        key,
        "By total probability",
        "share of all parts",
        "slope changes sign",
        "model overfits",
        "penalty",
    ]
    assert [secret for secret in secrets for response in responses if secret in response.text] == []


def test_a_submission_after_the_grace_closes_the_whole_class(attempt, student, member, exam, client_of):
    classmate, with_extra_time = (start_attempt(member(name), exam) for name in ("a", "b"))
    for each in (attempt, classmate):
        set_deadline(each, -6)
    reply = client_of(student).post(reverse("exams:submit", args=[attempt.pk]), {"onlyIfTimeIsUp": "true"})
    assert reply.json()["clock"]["open"] is False
    assert list(Attempt.objects.filter(state="open")) == [with_extra_time]
