from datetime import timedelta
from decimal import Decimal
from io import BytesIO

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from courses.enrolment import enrol
from courses.models import Course
from exams.definition.edits import HasAttempts, delete_exam, save_exam
from exams.definition.spec import read_spec
from exams.grades.adjustments import adjust, take_back
from exams.grades.scores import Scores, ScoreStatus
from exams.models import MAX_TRIES, Attempt, Worksheet
from exams.sitting.attempts import NotAllowed, start_attempt
from mockterm.accounts.deletion import delete_account
from mockterm.accounts.personal_data import personal_data
from mockterm.next_term.copies import copy_course
from mockterm.next_term.deletion import begin_deletion, delete_batch
from practice.assignments.worksheets import start_try, start_worksheet
from practice.drills.checks import request_check, resend_overdue_checks
from practice.drills.marking import mark_check
from practice.drills.new_drill import start_drill
from practice.drills.solutions import reveal_steps
from practice.models import Check
from questions.availability import withdraw_questions
from questions.format.problem import Problem
from review.exports.tables import Layout, write_export
from review.marking.queue import Pile, withdraw
from review.regrades.actions import approve, start_regrade, undo
from review.regrades.batches import run_until_idle
from tests.support.bank import QUESTIONS, add_question, answer, keys_of, sit
from tests.support.exams import from_now, post_confirmed, set_terms, url_of
from tests.support.regrades import FAULTY, FIXED, side_of


def source_of(question="two-suppliers", due=60, **settings):
    settings |= {"due": from_now(due).isoformat(), "sections": f"[{{questions: {question}, points: 12}}]"}
    return "title: Week 1\nkind: assignment\n" + "".join(f"{k}: {v}\n" for k, v in settings.items())


def change(assignment, **settings):
    assignment.source = source_of(**settings)
    assignment.save()


@pytest.fixture
def assignment(course, exam):
    return course.exams.create(slug="week-1", source=source_of(due=600))


@pytest.fixture
def new_try(student, assignment):
    return lambda: start_try(student, start_worksheet(student, assignment).questions.get())


@pytest.fixture
def score(student, assignment):
    return lambda: Scores([assignment]).of(student, assignment)


@pytest.fixture
def solve(check):
    def run(drill, *parts):
        keys = keys_of(drill.attempt)
        return [check(drill, part, keys[part]) for part in parts or keys][-1]

    return run


def ask(drill, part, text):
    answer(drill.attempt, **{part: text})
    return request_check(drill, drill.item.answers.filter(part=part).latest("pk"))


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


@pytest.mark.parametrize(("seconds_late", "earned"), [(0, 6), (4, 6), (6, 0)])
def test_a_check_is_timed_by_when_it_was_asked_for(new_try, score, assignment, seconds_late, earned):
    change(assignment, due=-10)
    drill = new_try()
    asked = ask(drill, "faulty", keys_of(drill.attempt)["faulty"])
    then = assignment.spec.closes + timedelta(seconds=seconds_late)
    Check.objects.update(asked_at=then, sent_at=then)
    Attempt.objects.update(started_at=then - timedelta(minutes=5))
    resend_overdue_checks()
    mark_check(asked.pk)
    assert (score().counted.earned, score().status) == (earned, ScoreStatus.FINAL)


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


def test_an_extension_never_makes_work_due_sooner(new_try, solve, score, assignment, student, ta, client_of):
    solve(new_try())
    assignment.accommodations.create(enrolment=student, closes=from_now(-60))
    for due, earned in [(-120, 0), (60, 12)]:
        change(assignment, due=due)
        assert score().counted.earned == earned

    url = f"{url_of('accommodations', assignment)}?student={student.pk}"
    assert "no extension" in client_of(ta).post(url, {"closes": f"{from_now(30):%Y-%m-%dT%H:%M}"}).text

    change(assignment, due=-120)
    student.section = "A"
    student.save()
    assignment.section_windows.create(section="A", opens=from_now(-600), closes=from_now(60))
    assert score().counted.earned == 12


def test_an_archived_course_leaves_nothing_to_do(new_try, solve, score, assignment, student, client_of):
    solve(new_try(), "faulty")
    Course.objects.update(is_archived=True)
    assignment.course.refresh_from_db()
    assert (score().counted.earned, score().status) == (6, ScoreStatus.FINAL)
    home = client_of(student).get(reverse("practice:home", args=[student.course_id]))
    assert "Assignments to do" not in home.text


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


def test_only_what_late_work_adds_is_reduced(new_try, solve, score, assignment, student, ta, client_of):
    solve(new_try(), "faulty")
    Check.objects.update(asked_at=timezone.now() - timedelta(days=5))
    solve(new_try())
    for settings, earned in [({}, 6), ({"late_credit": 50, "late_days": 1}, 6), ({"late_credit": 50}, 9)]:
        change(assignment, due=-3 * 24 * 60, **settings)
        assert score().counted.earned == earned

    url, extension = url_of("accommodations", assignment), {"closes": f"{from_now(60):%Y-%m-%dT%H:%M}"}
    extension["student"] = student.pk
    assert "Their score rises" in client_of(ta).post(url, extension).text
    assert score().counted.earned == 9
    post_confirmed(client_of(ta), url, extension)
    assert score().counted.earned == 12


def test_an_earlier_due_date_is_shown_first(new_try, solve, score, assignment, instructor, client_of):
    solve(new_try())
    form = {"source": source_of(due=-60), "revision": 0}
    page = client_of(instructor).post(url_of("file", assignment), form).text
    assert "Their score falls" in page
    assert "It is due sooner" in page
    post_confirmed(client_of(instructor), url_of("file", assignment), form)
    assignment.refresh_from_db()
    assert score().counted.earned == 0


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


def test_only_an_exam_that_is_being_sat_pauses_a_try(new_try, solve, score, student, exam, client_of):
    set_terms(exam, show_solutions="never")
    drill, sitting = new_try(), start_attempt(student, exam)
    assert "Submit that first" in client_of(student).get(drill.get_absolute_url()).text
    sit(sitting)
    solve(drill)
    assert score().counted.earned == 12


def test_a_topic_draws_nothing_that_is_kept_for_exams(student, assignment, course):
    add_question("secret", QUESTIONS["two-suppliers"], course)
    course.reservations.create(slug="two-suppliers")
    assignment.source = "{title: A, kind: assignment, sections: [{topics: probability, pick: 1, points: 1}]}"
    assignment.save()
    assert start_worksheet(student, assignment).questions.get().question.slug == "secret"


def test_it_is_never_sat_as_an_exam_or_lost(new_try, student, assignment, exam):
    with pytest.raises(NotAllowed):
        start_attempt(student, assignment)
    with pytest.raises(Problem, match="cannot become"):
        save_exam(assignment, exam.source, replaces=0)
    new_try()
    with pytest.raises(HasAttempts):
        delete_exam(assignment)
    change(assignment, opens=from_now(5).isoformat())
    with pytest.raises(NotAllowed, match="opens on"):
        new_try()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("kind: quiz", "must be one of"),
        ("due: 2027-03-15 09:00", "kind: assignment"),
        ("kind: assignment, minutes: 5", "has no `minutes`"),
        ("kind: assignment, late_credit: 50", "without a due date"),
        ("kind: assignment, due: 2027-03-15 09:00, late_days: 2", "how much credit"),
    ],
)
def test_settings_that_do_not_belong_are_named(settings, message):
    with pytest.raises(Problem, match=message):
        read_spec(f"{{title: A, {settings}, sections: [{{questions: a, points: 1}}]}}")


def test_from_the_builder_to_the_export(exam, course, instructor, student, client_of, solve):
    form = {
        "title": "Week 2",
        "kind": "assignment",
        "due": "2100-01-01T09:00",
        "late_credit": 50,
        "publish": "",
    }
    form |= {"sections-TOTAL_FORMS": 1, "sections-INITIAL_FORMS": 0, "publish": ""}
    form |= {"sections-0-questions": "two-suppliers", "sections-0-points": 10}
    staff, client = client_of(instructor), client_of(student)
    page = staff.post(reverse("exams:new", args=[course.pk], query={"kind": "assignment"}), form, follow=True)
    assert "Earns 50% of its points" in page.text
    assignment, here = course.exams.get(slug="week-2"), [course.pk, "week-2"]
    assert 'value="2100-01-01 09:00"' in staff.get(url_of("edit", assignment)).text

    for each in (staff, client, client):
        each.post(reverse("practice:start_assignment", args=here))
        each.post(reverse("practice:new_try", args=[*here, 1]))
    solve(student.attempts.get().drill, "faulty")
    assert "Continue" in client.get(assignment.get_absolute_url(), follow=True).text
    assert "Week 2" in client.get(reverse("exams:list", args=[course.pk])).text
    assert "50%" in staff.get(reverse("review:students", args=here)).text
    assert "1 of 1 started, 0 done" in staff.get(reverse("review:list", args=[course.pk])).text
    assert "Mean tries" in staff.get(reverse("review:exam", args=here)).text
    for layout, row in [
        (Layout.STUDENTS, "More can still be earned,1,5,10.00,50.00"),
        (Layout.PARTS, "Correct,5,5"),
    ]:
        write_export(file := BytesIO(), assignment, layout)
        [_, line] = file.getvalue().decode().splitlines()
        assert row in line


def test_credit_outlasts_a_closed_topic_and_a_withdrawal(new_try, solve, score, course):
    reveal_steps(first := new_try(), 1)
    course.syllabus.create(topic=first.item.variant.version.question.topic)
    withdraw_questions(course, ["two-suppliers"])
    solve(new_try())
    assert score().counted.earned == 12


def test_a_worksheet_is_personal_data_and_goes_with_its_account(new_try, solve, student):
    solve(new_try())
    assert {"exams.Worksheet", "exams.AssignedQuestion", "practice.Check"} <= set(personal_data(student.user))
    delete_account(student.user)
    assert (Worksheet.objects.count(), Attempt.objects.count()) == (0, 0)


def test_a_copy_is_worked_afresh_and_outlives_its_course(new_try, solve, course, instructor, student):
    add_question("two-suppliers", QUESTIONS["two-suppliers"], course)
    solve(first := new_try())
    seen = first.item.variant.fingerprint
    copy = copy_course(instructor, "Next", timedelta(days=7), with_staff=False)
    again, assignment = enrol(student.user, copy), copy.exams.get(slug="week-1")
    drill = start_try(again, start_worksheet(again, assignment).questions.get())
    assert drill.item.variant.fingerprint != seen

    begin_deletion(course)
    while delete_batch(course.pk):
        pass
    solve(drill)
    assert Course.objects.get() == copy
    assert Scores([assignment]).of(again, assignment).counted.earned == 12
