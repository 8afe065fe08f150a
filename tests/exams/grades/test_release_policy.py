import re

import pytest
from django.urls import reverse

from exams.definition.selection import choose_questions
from exams.grades.release_policy import Feedback, feedback_for, with_marks_shown, with_solutions_shown
from exams.models import Attempt, Grade
from exams.sitting.attempts import create_attempt, start_attempt
from exams.sitting.deadlines import accommodate
from exams.sitting.previews import preview_token
from tests.support.bank import QUIZ, keys_of, sit
from tests.support.exams import from_now, set_terms, url_of

NOTHING, MARKS, ALL = Feedback(False, False), Feedback(True, False), Feedback(True, True)
SOLUTIONS = ["By total probability", "share of all parts", "slope changes sign", "model overfits", "<dt>Key"]


@pytest.fixture
def graded(attempt):
    keys = keys_of(attempt)
    return sit(attempt, faulty=keys["faulty"], from_a="0.999", shape=keys["shape"], remedy="More data.")


def shown(attempt):
    """The three ways to ask must agree."""
    own = Attempt.objects.filter(pk=attempt.pk)
    assert feedback_for(own.get()) == Feedback(
        with_marks_shown(own).exists(), with_solutions_shown(own).exists()
    )
    return feedback_for(own.get())


def all_that_is_sent(client, attempt):
    urls = [reverse("exams:list", args=[attempt.exam.course_id]), attempt.exam.get_absolute_url(), "/"]
    urls += [
        reverse(f"exams:{name}", args=[attempt.pk]) for name in ("attempt", "result", "progress", "clock")
    ]
    responses = [client.get(url, follow=True) for url in urls]
    fields = {"text": "1", "token": preview_token(attempt)}
    responses.append(client.post(reverse("exams:preview", args=[attempt.pk, 1, "from_a"]), fields))
    return "".join(response.text for response in responses)


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ({}, ALL),
        ({"closes": 5}, NOTHING),
        ({"closes": 0}, NOTHING),  # within the grace for writes in flight
        ({"closes": -1}, ALL),
        ({"closes": 5, "show_marks": "at once"}, MARKS),
        ({"closes": 5, "show_solutions": "at once"}, ALL),
        ({"closes": -1, "show_solutions": "never"}, MARKS),
        ({"show_marks": "never"}, NOTHING),
    ],
)
def test_the_policy_decides_what_is_shown(graded, exam, terms, expected):
    set_terms(exam, **terms)
    assert shown(graded) == expected


def test_a_paper_graded_within_the_grace_waits_for_its_marks(graded, exam, student, client_of):
    client, url = client_of(student), reverse("exams:result", args=[graded.pk])
    set_terms(exam, closes=0)
    page = client.get(url).text
    assert 0 < int(re.search(r'hx-trigger="every (\d+)ms"', page)[1]) <= 5000
    assert not any(words in page for words in [*SOLUTIONS, "verdict"])
    assert client.get(reverse("exams:progress", args=[graded.pk])).headers["HX-Refresh"]


@pytest.mark.parametrize(
    ("terms", "extra_minutes"),
    [({"closes": 5}, 0), ({"closes": 0}, 30), ({"closes": 0, "show_marks": "never"}, 0)],
)
def test_a_paper_whose_marks_are_further_off_does_not(graded, exam, member, client_of, terms, extra_minutes):
    set_terms(exam, **terms)
    accommodate(exam, member("late"), extra_minutes=extra_minutes)
    page = client_of(graded.enrolment).get(reverse("exams:result", args=[graded.pk])).text
    assert "Below is what you answered" in page


def test_nothing_is_shown_of_an_open_attempt(attempt):
    assert shown(attempt) == NOTHING


@pytest.mark.parametrize("change", ["extra_minutes", "closes"])
def test_feedback_waits_for_the_last_students_window(graded, exam, member, change):
    set_terms(exam, closes=-10)
    late = member("late")
    accommodate(exam, late, **{change: 30 if change == "extra_minutes" else from_now(30)})
    assert shown(graded) == NOTHING
    accommodate(exam, late)
    assert shown(graded) == ALL


def test_a_student_with_no_attempt_open_or_left_holds_nothing_back(graded, exam, member):
    set_terms(exam, closes=-10, attempts=1)
    late = member("late")
    sit(start_attempt(late, exam.course.exams.create(slug="other", source=QUIZ)))
    for extra_attempts in (0, 1):
        accommodate(exam, late, closes=from_now(10_000), extra_attempts=extra_attempts)
        assert shown(graded) == NOTHING
        make_up = start_attempt(late, exam)
        assert shown(graded) == NOTHING
        sit(make_up)
        assert shown(graded) == ALL


def test_feedback_waits_for_someone_who_is_still_sitting(graded, exam, member):
    sitting = start_attempt(member("slow"), exam)
    set_terms(exam, closes=-10)
    assert shown(graded) == NOTHING
    sit(sitting)
    assert shown(graded) == ALL


def test_feedback_does_not_wait_for_another_exam_of_the_course(graded, exam, member):
    other, slow = exam.course.exams.create(slug="other", source=exam.source), member("slow")
    start_attempt(slow, other)
    accommodate(other, slow, closes=from_now(30))
    set_terms(exam, closes=-10)
    assert shown(graded) == ALL


@pytest.mark.parametrize(
    ("terms", "published", "offer"),
    [
        ({}, True, "start"),
        ({"attempts": 2}, True, "detail"),
        ({"attempts": 1}, True, None),
        ({"closes": -10}, True, None),
        ({}, False, None),
    ],
)
def test_another_try_is_offered_only_if_it_can_be_had(graded, exam, client_of, terms, published, offer):
    exam.published = published
    set_terms(exam, **terms)
    page = client_of(graded.enrolment).get(reverse("exams:result", args=[graded.pk])).text
    offered = [name for name in ("start", "detail") if f'"{url_of(name, exam)}"' in page]
    assert offered == ([offer] if offer else [])


def test_previews_and_personal_exams_do_not_wait(student, ta, exam, client_of):
    set_terms(exam, closes=60)
    paper = choose_questions(exam.spec, exam.course)
    personal = create_attempt(student, paper, title="Mine", purpose="personal", deadline=from_now(5))
    assert client_of(student).get(personal.get_absolute_url()).status_code == 200
    for attempt in (sit(personal), sit(start_attempt(ta, exam))):
        assert shown(attempt) == ALL
        assert SOLUTIONS[0] in client_of(attempt.enrolment).get(attempt.get_absolute_url(), follow=True).text


def test_no_page_gives_away_what_is_held_back(student, graded, exam, client_of):
    client = client_of(student)
    marks = ["9 / 36", "of 36 points", "Incorrect", "Correct", "verdict correct", "marked correct"]
    solutions = [*SOLUTIONS, Grade.objects.get(part="from_a").message, 'class="option right"']

    def given_away():
        sent = all_that_is_sent(client, graded)
        assert "0.999" in sent
        return [secret for secret in marks + solutions if secret and secret in sent]

    everything = given_away()
    assert set(everything) >= {*marks, "By total probability", "model overfits", "<dt>Key"}
    set_terms(exam, closes=60, show_marks="at once")
    assert given_away() == marks
    set_terms(exam, closes=60)
    assert given_away() == []


def test_a_written_answer_is_not_self_marked_before_its_rubric_is_shown(student, graded, exam, client_of):
    set_terms(exam, closes=60, show_marks="at once")
    url = reverse("exams:self_mark", args=[graded.pk, 3, "remedy"])
    assert client_of(student).post(url, {"met": "0"}).status_code == 403


def test_staff_see_what_is_held_back_from_students(ta, graded, exam, client_of):
    set_terms(exam, closes=60)
    assert SOLUTIONS[0] in client_of(ta).get(reverse("review:attempt", args=[exam.course_id, graded.pk])).text


def test_asking_about_many_exams_takes_four_queries(student, exam, django_assert_num_queries):
    for number in range(3):
        other = exam.course.exams.create(slug=f"quiz-{number}", source=exam.source)
        sit(start_attempt(student, other))
        set_terms(other, closes=60 if number else -60)
    with django_assert_num_queries(4):
        assert len(with_solutions_shown(student.attempts.all())) == 1
