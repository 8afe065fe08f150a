from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from exams.grades.marking import mark_by_rubric
from exams.models import Attempt, Grade
from exams.sitting.attempts import start_attempt
from practice.drills.new_drill import start_drill
from practice.midterms import make_midterm
from practice.progress.history import first_tries
from practice.progress.slips import repeated_slips
from questions.models import Question
from tests.support.bank import item_with, keys_of, sit


def home_of(student, client_of):
    return client_of(student).get("/", follow=True).text


def sit_well(student, exam, **changes):
    attempt = start_attempt(student, exam)
    keys = keys_of(attempt)
    return sit(attempt, **keys | {part: text.format(**keys) for part, text in changes.items()})


def test_a_new_student_is_told_what_to_do(student, exam, client_of):
    page = home_of(student, client_of)
    for words in ("A first question", "Too early to tell", "Not tried", "your scores will be plotted"):
        assert words in page


def test_a_missed_question_is_up_next_the_day_after(student, exam, client_of):
    sit_well(student, exam, slope="w", remedy="Not marked yet, so not a miss.")
    Attempt.objects.update(closed_at=timezone.now() - timedelta(days=2))
    page = home_of(student, client_of)
    assert "<h2>A parabola</h2>" in page
    assert "1 review is due" in page


def test_a_slip_is_named_once_it_is_repeated(student, exam):
    sit_well(student, exam, slope="-({slope})")
    assert repeated_slips(student) == []
    sit_well(student, exam, gap="-{gap}")
    [habit] = repeated_slips(student)
    assert (habit.label, habit.times, habit.questions) == ("Wrong sign", 2, ["overfitting", "parabola"])


def test_a_repeated_mistake_comes_with_its_authors_explanation(student, exam, check):
    for _ in range(2):
        drill = start_drill(student, ["two-suppliers"])
        mistake = drill.item.variant.content.keys["from_a"].mistakes[0]
        check(drill, "from_a", mistake.reference)
    assert [habit.advice for habit in repeated_slips(student)] == [mistake.explanation]


def test_a_paper_that_was_only_looked_at_is_no_evidence(attempt, student):
    sit(attempt)
    assert first_tries(student) == []


def test_the_number_of_queries_does_not_grow_with_the_history(student, exam, client_of):
    def queries():
        client = client_of(student)
        with CaptureQueriesContext(connection) as captured:
            assert "Each result" in client.get(student.get_absolute_url()).text
        return len(captured)

    sit_well(student, exam)
    few = queries()
    for _ in range(4):
        sit_well(student, exam)
    assert queries() == few


def test_a_midterm_is_timed_and_takes_the_weakest_questions(student, exam):
    Question.objects.update(minutes=6)
    for _ in range(3):
        sit_well(student, exam, faulty="", from_a="", gap="")
    attempt = make_midterm(student, 15)
    assert {item.variant.version.question.slug for item in attempt.items.all()} == {
        "two-suppliers",
        "overfitting",
    }
    assert round(attempt.seconds_left / 60) == 15


def test_a_midterm_fills_its_time_and_gives_a_point_a_minute(student, exam):
    for slug, minutes in ("two-suppliers", 16), ("parabola", 4), ("overfitting", 11):
        Question.objects.filter(slug=slug).update(minutes=minutes)
    assert sorted(make_midterm(student, 15).items.values_list("points", flat=True)) == [4, 11]


def test_a_midterm_in_which_no_question_fits_is_refused(student, exam, client_of):
    Question.objects.update(minutes=20)
    url = reverse("practice:midterm", args=[student.course_id])
    assert "No question fits in 15 minutes" in client_of(student).post(url, {"minutes": 15}, follow=True).text
    assert not Attempt.objects.exists()


def test_a_double_click_makes_one_midterm_which_is_sat_like_any_exam(student, exam, course, client_of):
    course.reservations.create(slug="parabola")
    client = client_of(student)
    form = {"minutes": 30, "csrfmiddlewaretoken": "of one page"}
    for _ in range(2):
        page = client.post(reverse("practice:midterm", args=[course.pk]), form, follow=True)
    assert "Review and submit" in page.text
    assert "A parabola" not in page.text
    attempt = Attempt.objects.get()
    sit(attempt, **keys_of(attempt) | {"remedy": "It overfits."})
    result = client.get(reverse("exams:result", args=[attempt.pk])).text
    assert "Worked solution" in result
    assert "Make another midterm" in result
    assert "Staff do not mark this paper" in result


@pytest.mark.parametrize("minutes", [90, 15])
def test_a_midterm_that_is_open_is_not_passed_off_as_a_new_one(student, exam, client_of, minutes):
    make_midterm(student, 15)
    url = reverse("practice:midterm", args=[student.course_id])
    page = client_of(student).post(url, {"minutes": minutes}, follow=True).text
    assert f"No {minutes}-minute midterm was made" in page
    assert f'href="{Attempt.objects.get().get_absolute_url()}">Continue' in page


@pytest.fixture
def midterm(student, exam):
    """Graded, with all 30 points that the grader can give, and a written answer that is worth 6."""
    Question.objects.update(minutes=12)
    attempt = make_midterm(student, 45)
    return sit(attempt, **keys_of(attempt), remedy="It overfits.")


def test_a_students_own_marks_finish_their_midterm_and_can_be_changed(midterm, student, client_of):
    client, exams = client_of(student), reverse("exams:list", args=[student.course_id])
    assert "6 for you to mark" in client.get(exams).text
    url = reverse("exams:self_mark", args=[midterm.pk, item_with(midterm, "remedy").position, "remedy"])
    for met, earned in (["0", "1"], 36), (["0"], 32):
        page = client.post(url, {"met": met}, follow=True).text
        assert f"<strong>{earned}</strong> of 36" in page
    assert "Not marked yet" not in page
    assert "32 / 36" in client.get(exams).text
    assert "for you to mark" not in client.get(exams).text
    assert "Your weak topics: 89%" in home_of(student, client_of)


def test_an_upgrade_counts_the_marks_that_a_student_had_given(midterm):
    item = item_with(midterm, "remedy")
    mark_by_rubric(item, item.variant.content.part("remedy"), [0], Grade(source="self"))
    import_module("exams.migrations.0010_personal_marks_count").count_own_marks(apps, None)
    assert Attempt.objects.values_list("earned", "self_marked", "unconfirmed").get() == (32, 0, 0)
    assert not item.grades.get(part="remedy", is_current=True).awaits_staff
