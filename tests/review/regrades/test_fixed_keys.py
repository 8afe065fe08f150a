from decimal import Decimal

import pytest
from django.urls import reverse

from courses.models import Role
from exams.grades.adjustments import adjust, take_back
from exams.grades.marking import grade_attempt
from exams.models import Answer, Attempt, Grade
from exams.sitting.answers import save_answer
from exams.sitting.attempts import close_attempt, start_attempt
from practice.drills.checks import request_check
from practice.drills.marking import mark_check
from practice.models import Drill
from questions.models import Variant, Version
from questions.pools import store_variants
from review.regrades import summary
from review.regrades.actions import approve, undo
from review.regrades.batches import run_until_idle
from tests.support.bank import QUESTIONS, add_question, answer, sit
from tests.support.regrades import FAULTY, FIXED, side_of, sit_right, sit_wrong, totals


def result_page(client_of, attempt):
    return " ".join(client_of(attempt.enrolment).get(reverse("exams:result", args=[attempt.pk])).text.split())


def test_a_dry_run_finds_who_gains_and_loses_and_changes_nothing(sitter, dry_run):
    right, wrong, _blank = sit_right(sitter("right")), sit_wrong(sitter("wrong")), sit(sitter("blank"))
    grades, variants = Grade.objects.count(), set(right.items.values_list("variant"))
    regrade = dry_run(FIXED)
    assert regrade.state == "ready"
    assert [summary.tally(regrade)[count] for count in ("gain", "lose", "same")] == [1, 1, 1]
    assert [(row.item.attempt, row.change) for row in summary.movers(regrade)] == [(wrong, -4), (right, 4)]
    assert (totals(right), totals(wrong)) == ((0, 12), (4, 12))
    assert (Grade.objects.count(), set(right.items.values_list("variant"))) == (grades, variants)


def test_the_student_gets_the_new_mark_the_corrected_solution_and_a_notice(sitter, regrade_to, client_of):
    right, wrong = sit_right(sitter("right")), sit_wrong(sitter("wrong"))
    side = side_of(right)
    regrade_to(FIXED)
    assert (totals(right), totals(wrong), side_of(right)) == ((4, 12), (0, 12), side)
    page = result_page(client_of, right)
    assert "went from 0 to <strong>4</strong>" in page
    assert "Square the side" in page
    history = Grade.objects.filter(item__attempt=right, part="area").order_by("pk")
    assert [(grade.verdict, grade.is_current) for grade in history] == [
        ("incorrect", False),
        ("correct", True),
    ]


def test_no_notice_gives_away_a_mark_that_is_held_back(exam, sitter, regrade_to, client_of):
    exam.source += "\nshow_marks: never"
    exam.save()
    attempt = sit_right(sitter("student"))
    regrade_to(FIXED)
    page = result_page(client_of, attempt)
    assert "Your answers are submitted" in page
    assert "went from" not in page


def test_a_wider_tolerance_regrades_too(sitter, regrade_to):
    attempt = sitter("student")
    sit(attempt, length=str(4.1 * side_of(attempt)))
    assert totals(attempt) == (0, 12)
    regrade_to(FAULTY.replace("4 * side)", '4 * side, tolerance="5%")'))
    assert totals(attempt) == (4, 12)


def test_follow_through_that_the_fix_adds_is_given(sitter, regrade_to):
    attempt = sitter("student")
    side = side_of(attempt)
    sit(attempt, area=str(3 * side), length=str(6 * side))
    regrade_to(FAULTY.replace("number(4 * side)", "number(2 * area)"))
    assert totals(attempt) == (4, 12)
    assert Grade.objects.get(part="length", is_current=True).carried


def test_a_choice_is_the_one_that_was_picked_though_the_fix_shuffles_them(sitter, regrade_to):
    attempts = [sitter("first"), sitter("second")]
    seen = []
    for attempt in attempts:
        seen.append([option.text for option in attempt.items.get().variant.content.part("shape").options])
        sit(attempt, shape=str(next(place for place, text in enumerate(seen[-1]) if "circle" in text)))
    regrade = regrade_to(FAULTY.replace("[x]", "[ ]").replace("[ ] A circle", "[x] A circle"))

    def choices(content):
        return [option.text for option in content.part("shape").options]

    assert any(choices(each.replayed) != choices(each.seen.content) for each in regrade.corrections.all())
    assert [choices(attempt.items.get().variant.content) for attempt in attempts] == seen
    assert [totals(attempt) for attempt in attempts] == [(4, 12), (4, 12)]


def test_the_numbers_and_points_are_those_that_the_student_had(sitter, regrade_to):
    attempt = sit_right(sitter("student"))
    other_range = FIXED.replace("from: 5, to: 30", "from: 100, to: 200")
    regrade_to(other_range.replace("number(side ** 2)", "number(side ** 2, points=10)"))
    assert totals(attempt) == (4, 12)


def test_an_adjustment_stands_and_taking_it_back_gives_the_regraded_mark(sitter, regrade_to, ta):
    attempt = sit_right(sitter("student"))
    item = attempt.items.get()
    adjust(item, item.variant.content.part("area"), Decimal(1), "Half an idea.", ta.user)
    assert summary.tally(regrade_to(FIXED))["overridden"] == 1
    assert totals(attempt) == (1, 12)
    take_back(item.adjustments.get())
    assert totals(attempt) == (4, 12)


@pytest.mark.parametrize("state", ["open", "waiting", "grading", "failed"])
def test_an_attempt_that_is_not_graded_yet_gets_the_new_key(sitter, regrade_to, state):
    attempt = sitter("student")
    answer(attempt, area=str(side_of(attempt) ** 2))
    Attempt.objects.update(state=state)
    regrade_to(FIXED)
    assert not Grade.objects.exists()
    close_attempt(attempt.pk)
    grade_attempt(attempt.pk)
    assert totals(attempt) == (4, 12)


def test_the_totals_count_the_other_questions_and_their_self_marks(
    student, course, exam, regrade_to, client_of
):
    add_question("overfitting", QUESTIONS["overfitting"])
    exam.source = "title: Quiz\nsections: [{questions: [square, overfitting], points: 10}]"
    exam.save()
    attempt = start_attempt(student, exam)
    square, gap = (item.variant.content for item in attempt.items.all())
    side = square.parameters["side"]
    sit(attempt, area=str(side**2), length=str(4 * side), gap=gap.keys["gap"].reference, remedy="Overfits.")
    client_of(student).post(reverse("exams:self_mark", args=[attempt.pk, 2, "remedy"]), {"met": [0]})
    regrade_to(FIXED)
    sums = Attempt.objects.values_list("earned", "self_marked", "unconfirmed").get()
    assert sums == (Decimal("11.67"), Decimal("1.67"), 5)


@pytest.mark.parametrize(("first", "second", "points"), [(2, 3, 4), (3, 2, 0)])
def test_in_a_drill_it_is_still_the_first_try_that_counts(sitter, regrade_to, first, second, points):
    attempt = sitter("student")
    Attempt.objects.update(purpose="drill", exam=None)
    drill = Drill.objects.create(attempt=attempt)
    for power in first, second:
        answer(attempt, area=str(side_of(attempt) ** power))
        mark_check(request_check(drill, Answer.objects.latest("pk")).pk)
    regrade_to(FIXED)
    assert totals(attempt) == (points, 12)
    assert Grade.objects.filter(is_current=True).count() == 1


def test_other_courses_keep_the_built_in_key(sitter, member, outsider, exam, regrade_to):
    sit_right(sitter("ours"))
    their_exam = outsider.course.exams.create(slug="quiz", source=exam.source)
    theirs = sit_right(start_attempt(member("theirs", Role.STUDENT, outsider.course), their_exam))
    regrade_to(FIXED)
    assert totals(theirs) == (0, 12)
    assert theirs.items.get().variant.in_pool


def test_corrected_variants_are_neither_dealt_nor_counted(sitter, regrade_to, course):
    sit_right(sitter("early"))
    version = regrade_to(FIXED).version
    assert Variant.objects.filter(version=version, in_pool=False).count() == 1
    store_variants(version, [], exhausted=True)
    assert Version.objects.get(pk=version.pk).pool_size == 2
    assert all(sitter(f"later{n}").items.get().variant.in_pool for n in range(3))


def test_an_answer_that_crashes_the_grader_keeps_its_mark_and_holds_up_nobody(sitter, dry_run):
    unlucky = sit_wrong(sitter("unlucky"))
    Variant.objects.filter(items__attempt=unlucky).update(times_dealt=1)  # as a commit would
    other = sit_right(sitter("other"))
    regrade = dry_run(FIXED)
    correction = regrade.corrections.get(seen=unlucky.items.get().variant)
    correction.data["parts"][0]["key"]["reference"] = "1/"
    correction.save()
    approve(regrade)
    run_until_idle(regrade)
    assert (regrade.state, totals(unlucky), totals(other)) == ("done", (4, 12), (4, 12))
    assert "BadKey" in summary.movers(regrade)[0].problem


def test_the_wrong_line_of_the_working_follows_the_new_key(sitter, regrade_to, client_of):
    attempt = sitter("right")
    side = side_of(attempt)
    save_answer(attempt.items.get(), "area/working", f"{side}^2\n= 2*{side}", 0)
    assert "starts wrongly, in line 1" in result_page(client_of, sit_wrong(attempt))
    regrade = regrade_to(FIXED)
    assert "Line 1 is right. Line 2" in result_page(client_of, attempt)
    undo(regrade)
    run_until_idle(regrade)
    assert "starts wrongly, in line 1" in result_page(client_of, attempt)
