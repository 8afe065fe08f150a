"""Students take turns with the grader, and a paper keeps its progress from one turn to the next."""

from collections import deque
from datetime import timedelta

import pytest
from celery.exceptions import SoftTimeLimitExceeded
from django.utils import timezone

from exams import tasks
from exams.grades.adjustments import adjust
from exams.grades.marking import grade_attempt
from exams.grades.progress import kept_grades, steps_of
from exams.models import MAX_TRIES, Attempt, Grade, Item
from exams.sitting.answers import save_answer
from exams.sitting.attempts import close_attempt, resend_overdue_attempts, start_attempt
from grading import mark_question
from mockterm.accounts.personal_data import personal_data
from review.marking.late import accept
from review.regrades.actions import approve, start_regrade, undo
from review.regrades.batches import run_until_idle
from tests.support.authoring import DOUBLING
from tests.support.bank import add_question, answer, item_with, keys_of, sit, spoil_first_key
from tests.support.regrades import FAULTY, FIXED

FINDINGS = "part", "verdict", "score", "message", "mistake", "slip", "carried", "answer__text"


@pytest.fixture
def short_turns(monkeypatch):
    """Every answer is as if it were costly: one step fills a turn."""
    monkeypatch.setattr("exams.grades.marking.TURN_SECONDS", 0)


@pytest.fixture
def queue(monkeypatch):
    """The ids that have been sent to the worker, and that it has yet to take."""
    ids = deque()
    monkeypatch.setattr(tasks.grade, "delay_on_commit", lambda *sent: ids.extend(sent))
    return ids


def work_through(queue):
    while queue:
        tasks.grade(queue.popleft())


def hand_in(student, exam):
    attempt = start_attempt(student, exam)
    answer(attempt, **keys_of(attempt))
    return close_attempt(attempt.pk)


def stored(attempt):
    return Attempt.objects.get(pk=attempt.pk)


def test_parts_are_marked_together_only_if_one_follows_on(attempt):
    assert steps_of(item_with(attempt, "faulty").variant.content) == [{"faulty", "from_a"}]
    assert len(steps_of(item_with(attempt, "slope").variant.content)) == 4


def test_a_paper_marked_in_many_turns_gets_the_marks_of_one(attempt, queue, short_turns):
    values = item_with(attempt, "faulty").variant.content.parameters
    carried = f"{values['share']} * {values['rate_a']} / 0.77"
    whole = sit(attempt, faulty="0.77", from_a=carried, slope="w", hessian="2+", remedy="More data.")
    expected = set(Grade.objects.values_list(*FINDINGS))
    Grade.objects.all().delete()
    Attempt.objects.update(state=Attempt.State.WAITING, earned=None)

    tasks.grade(queue.popleft())
    assert (stored(attempt).state, stored(attempt).earned, Grade.objects.count()) == ("waiting", None, 0)
    assert Item.objects.filter(marks_so_far__contains="verdict").exists()
    assert "verdict" not in str(personal_data(attempt.enrolment.user))
    work_through(queue)
    assert set(Grade.objects.values_list(*FINDINGS)) == expected
    assert (stored(attempt).state, stored(attempt).earned) == ("graded", whole.earned)
    assert not Item.objects.exclude(marks_so_far="").exists()


def test_many_papers_of_one_student_hold_up_another_no_more_than_one(
    member, student, exam, queue, short_turns
):
    first, *rest = (hand_in(student, exam) for _ in range(3))
    other = hand_in(member("other"), exam)
    work_through(queue)
    graded = Attempt.objects.filter(state=Attempt.State.GRADED, earned=30).order_by("state_since")
    assert list(graded) == [first, other, *rest]


def test_the_sweep_sends_only_each_students_first(student, exam, queue):
    first, _ = hand_in(student, exam), hand_in(student, exam)
    queue.clear()
    Attempt.objects.update(state_since=timezone.now() - timedelta(minutes=1))
    resend_overdue_attempts()
    assert list(queue) == [first.pk]


def test_a_paper_that_crashes_the_grader_does_not_hold_up_the_students_next(student, exam, queue):
    first, second = hand_in(student, exam), hand_in(student, exam)
    variant = first.items.first().variant
    spoil_first_key(variant)
    second.items.filter(variant=variant).delete()
    work_through(queue)
    assert (stored(first).state, stored(first).tries, stored(second).state) == ("waiting", 1, "graded")


def test_text_that_is_accepted_between_turns_is_marked(attempt, course, queue, short_turns):
    answer(attempt, faulty="0")
    close_attempt(attempt.pk)
    tasks.grade(queue.popleft())
    accept(save_answer(item_with(attempt, "faulty"), "faulty", keys_of(attempt)["faulty"], 1), course)
    work_through(queue)
    assert stored(attempt).earned == 6


def test_a_regrade_and_its_undo_between_turns_each_drop_the_marks_so_far(course, student, queue, short_turns):
    add_question("a", FAULTY, course, variants=1)
    add_question("b", DOUBLING, course, variants=1)
    exam = course.exams.create(slug="q", source="{title: Q, sections: [{questions: [a, b], points: 6}]}")
    attempt = hand_in(student, exam)
    faulty = attempt.items.first().variant
    tasks.grade(queue.popleft())
    add_question("a", FIXED, course, variants=1)

    regrade = start_regrade(course, "a")
    run_until_idle(regrade)
    approve(regrade)
    assert attempt.items.first().marks_so_far
    run_until_idle(regrade)
    assert not attempt.items.first().marks_so_far

    tasks.grade(queue.popleft())
    assert [grade.variant != faulty for grade in kept_grades(attempt.items.first())] == [True]
    undo(regrade)
    run_until_idle(regrade)
    work_through(queue)
    assert {grade.variant for grade in attempt.items.first().grades.all()} == {faulty}
    assert stored(attempt).earned == 12


def test_a_paper_whose_worker_keeps_dying_does_not_hold_up_the_students_next_for_ever(student, exam, queue):
    first, second = hand_in(student, exam), hand_in(student, exam)
    queue.clear()
    Attempt.objects.filter(pk=first.pk).update(state=Attempt.State.GRADING, tries=MAX_TRIES)
    Attempt.objects.update(state_since=timezone.now() - timedelta(minutes=1))
    resend_overdue_attempts()
    work_through(queue)
    assert (stored(first).state, stored(second).state) == ("failed", "graded")


def test_a_staff_mark_that_is_given_while_the_paper_is_graded_stands(attempt, ta, monkeypatch):
    item = item_with(attempt, "faulty")

    def with_staff_at_work(keys, texts):
        if "slope" in keys:
            adjust(item, item.variant.content.part("faulty"), 6, "Right idea.", ta.user)
        return mark_question(keys, texts)

    monkeypatch.setattr("exams.grades.marking.mark_question", with_staff_at_work)
    assert sit(attempt, faulty="0").earned == 6
    assert Grade.objects.get(part="faulty", is_current=True).verdict == "incorrect"


def test_a_busy_machine_that_keeps_running_out_the_clock_fails_no_paper(student, exam, queue, monkeypatch):
    timeouts, marked = iter(([False] + [True] * 2 * MAX_TRIES) * 7), []

    def on_a_busy_machine(keys, texts):
        if next(timeouts):
            raise SoftTimeLimitExceeded
        marked.extend(keys)
        return mark_question(keys, texts)

    monkeypatch.setattr("exams.grades.marking.mark_question", on_a_busy_machine)
    attempt = hand_in(student, exam)
    work_through(queue)
    assert (stored(attempt).state, stored(attempt).earned) == ("graded", 30)
    assert sorted(marked) == sorted(keys_of(attempt))  # none of them twice


def test_a_grader_that_hangs_is_still_shown_to_staff(student, exam, monkeypatch):
    def hang(keys, texts):
        raise SoftTimeLimitExceeded

    monkeypatch.setattr("exams.grades.marking.mark_question", hang)
    monkeypatch.setattr("exams.grades.marking.HANG_SECONDS", 0)
    attempt = hand_in(student, exam)
    for _ in range(MAX_TRIES):
        grade_attempt(attempt.pk, in_turns=True)
    assert stored(attempt).state == "failed"
