"""An assignment from its file to its export, and beside the rest of a course."""

from datetime import timedelta
from io import BytesIO

import pytest
from django.urls import reverse

from courses.enrolment import enrol
from courses.models import Course
from exams.definition.edits import HasAttempts, delete_exam, save_exam
from exams.definition.spec import read_spec
from exams.grades.scores import Scores
from exams.models import Attempt, Worksheet
from exams.sitting.attempts import NotAllowed, start_attempt
from mockterm.accounts.deletion import delete_account
from mockterm.accounts.personal_data import personal_data
from mockterm.next_term.copies import copy_course
from mockterm.next_term.deletion import begin_deletion, delete_batch
from practice.assignments.worksheets import start_try, start_worksheet
from practice.drills.solutions import reveal_steps
from questions.availability import withdraw_questions
from questions.format.problem import Problem
from review.exports.tables import Layout, write_export
from tests.support.assignments import change
from tests.support.bank import QUESTIONS, add_question, sit
from tests.support.exams import from_now, set_terms, url_of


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
