import pytest
from django.urls import reverse

from courses.claims import link, suggest_links, unlinked_accounts
from courses.models import Course
from exams.grades.release_policy import feedback_for
from exams.models import Attempt, Exam
from exams.sitting.attempts import start_attempt
from exams.sitting.deadlines import accommodate, set_window
from tests.support.bank import QUESTIONS, QUIZ, add_question, keys_of, sit
from tests.support.exams import from_now, hidden_fields, post_confirmed, quiz_with, set_terms, url_of
from tests.support.rosters import load


@pytest.fixture
def staff(instructor, client_of):
    return client_of(instructor)


@pytest.fixture
def done(member, exam):
    """The graded attempt of a student called "done"."""
    return sit(start_attempt(member("done"), exam))


def effects_in(response):
    assert "Nothing is changed yet" in response.text
    return [f"{each.names}: {each.text}" for each in response.context["unconfirmed"].effects]


def shows(response, *wanted):
    effects = effects_in(response)
    assert len(effects) == len(wanted), effects
    return all(effect.startswith(start) for effect, start in zip(effects, wanted, strict=True))


def is_released(attempt):
    return feedback_for(Attempt.objects.get(pk=attempt.pk)).solutions


@pytest.mark.parametrize(
    ("before", "after", "effects"),
    [
        (
            {"closes": 60},
            {"closes": -5},
            ["done: Their marks and solutions are released", "student: It closes at once"],
        ),
        (
            {"closes": -5},
            {"closes": 60},
            ["done: Their marks and solutions, which they can see now, are hid"],
        ),
        (
            {},
            {"show_solutions": "never"},
            ["done: Their solutions, which they can see now, are hidden until y"],
        ),
        (
            {"closes": -5},
            {"closes": -5, "show_solutions": "never"},
            ["done: Their solutions, which they can see now, are hidden until you release them"],
        ),
        ({"closes": 60}, {"closes": 30}, ["student: It closes sooner"]),
        ({"closes": 60}, {"closes": 2000}, ["done, student: They wait longer for their marks and solutions"]),
        ({}, {"opens": 60}, ["student: They cannot start it until"]),
        ({"opens": 60}, {}, ["student: It opens at once"]),
        ({"attempts": 3}, {}, ["done: They have no attempt left", "student: They have fewer attempts: 1"]),
    ],
)
def test_an_edit_is_shown_before_it_is_made(staff, exam, student, done, before, after, effects):
    set_terms(exam, **{"attempts": 1} | before)
    form = {"source": quiz_with(attempts=1, **after), "revision": 0}
    assert shows(staff.post(url_of("file", exam), form), *effects)
    assert Exam.objects.get().source == exam.source
    post_confirmed(staff, url_of("file", exam), form)
    assert Exam.objects.get().source == form["source"]


def test_less_time_and_another_paper_are_shown_to_reach_only_those_yet_to_start(staff, exam, attempt, member):
    set_terms(exam, attempts=1)
    member("next")
    source = exam.source.replace("minutes: 10", "minutes: 5").replace("points: 12", "points: 3")
    response = staff.post(url_of("file", exam), {"source": source, "revision": 0})
    assert shows(response, "next: An attempt that they start has less time: 5", "next: They get other")


def test_a_change_of_the_attempt_that_counts_names_those_whose_score_moves(staff, exam, student, done):
    sit(start_attempt(student, exam))
    retry = start_attempt(student, exam)
    sit(retry, faulty=keys_of(retry)["faulty"])
    response = staff.post(url_of("file", exam), {"source": quiz_with(counted_attempt="first"), "revision": 0})
    assert shows(response, "student: Their first attempt counts")


def test_a_change_that_only_gives_is_made_at_once(staff, exam, attempt, done):
    set_terms(exam, closes=60, attempts=1)
    source = quiz_with(closes=90, attempts=2).replace("minutes: 10", "minutes: 20")
    assert staff.post(url_of("file", exam), {"source": source, "revision": 0}).status_code == 302


def test_a_make_up_window_says_that_it_hides_marks(staff, exam, student, done):
    set_terms(exam, closes=-60, attempts=1)
    form = {"student": student.pk, "closes": f"{from_now(10_000):%Y-%m-%dT%H:%M}"}
    assert shows(staff.post(url_of("accommodations", exam), form), "done: Their marks and solutions, which")
    assert is_released(done)
    post_confirmed(staff, url_of("accommodations", exam), form)
    assert not is_released(done)


def test_taking_time_from_an_open_attempt_is_shown(staff, exam, student, attempt):
    accommodate(exam, student, extra_minutes=60)
    deadline = Attempt.objects.get().deadline
    response = staff.post(f"{url_of('accommodations', exam)}?student={student.pk}")
    assert shows(response, "student: Their open attempt ends sooner", "student: An attempt that they start")
    assert Attempt.objects.get().deadline == deadline


def test_a_time_zone_that_closes_an_exam_is_shown(staff, exam, student, done):
    set_terms(exam, closes=f"{from_now(60):%Y-%m-%d %H:%M}", attempts=1)
    url, form = reverse("courses:settings", args=[exam.course_id]), {"title": "ML", "time_zone": "Asia/Tokyo"}
    assert shows(staff.post(url, form), "done: Their marks and solutions are rel", "student: It closes at")
    assert (Course.objects.get().time_zone, is_released(done)) == ("UTC", False)
    post_confirmed(staff, url, form)
    assert is_released(done)


def test_only_the_effect_that_was_shown_is_confirmed(staff, exam, student, member):
    first = staff.post(url_of("unpublish", exam))
    assert shows(first, "student: They can no longer see it")
    member("newcomer")
    second = staff.post(url_of("unpublish", exam), {"confirmed": first.context["unconfirmed"].fingerprint})
    assert "no longer what you were shown" in second.text
    assert Exam.objects.get().published
    staff.post(url_of("unpublish", exam), {"confirmed": second.context["unconfirmed"].fingerprint})
    assert not Exam.objects.get().published


@pytest.mark.parametrize("way", ["publish", "file", "new_file"])
def test_publishing_an_exam_that_has_closed_is_shown(staff, exam, way):
    exam.published = False
    set_terms(exam, closes=-5)
    url = reverse("exams:new_file", args=[exam.course_id]) if way == "new_file" else url_of(way, exam)
    form = {"source": exam.source, "revision": 0, "publish": ""}
    assert shows(staff.post(url, form), ": This exam closed on")
    assert list(Exam.objects.values_list("published", flat=True)) == [False]
    post_confirmed(staff, url, form)
    assert Exam.objects.filter(published=True).count() == 1


def test_a_draft_reaches_nobody(staff, exam, student):
    Exam.objects.update(published=False)
    source = QUIZ.replace("minutes: 10", "minutes: 5")
    assert staff.post(url_of("file", exam), {"source": source, "revision": 0}).status_code == 302


@pytest.fixture
def making_up(exam, student, done):
    """A student on the roster, for whom the marks of a closed exam wait."""
    set_terms(exam, closes=-60, attempts=1)
    load(exam.course, "Ana Example")
    link(student, exam.course.enrolments.get(user=None))
    accommodate(exam, student, closes=from_now(10_000))
    return student


def is_held_until_confirmed(client, url, form, done, effect):
    """Confirms with only what the page that asks would send."""
    was_released, asked = is_released(done), client.post(url, form)
    assert f"done: Their marks and solutions{effect}" in effects_in(asked)[-1]
    assert is_released(done) == was_released
    client.post(url, hidden_fields(asked))
    return is_released(done) != was_released


def test_removing_or_restoring_the_student_whom_the_class_waits_for_is_shown(staff, making_up, done):
    url = reverse("courses:change_person", args=[making_up.course_id, making_up.pk])
    assert is_held_until_confirmed(staff, url, {"action": "remove"}, done, " are released")
    assert is_held_until_confirmed(staff, url, {"action": "restore"}, done, ", which they can see now")


def test_an_import_that_removes_that_student_is_shown_and_so_is_its_undo(staff, course, making_up, done):
    url = staff.post(reverse("courses:roster", args=[course.pk]), {"text": "Bo Sample"}).url
    form = hidden_fields(staff.get(url)) | {"remove_absent": "on"}
    assert is_held_until_confirmed(staff, url, form, done, " are released")
    url = reverse("courses:roster_undo", args=[course.pk, course.roster_imports.latest("pk").pk])
    assert is_held_until_confirmed(staff, url, {}, done, ", which they can see now")


def test_closing_the_attempt_that_the_class_waits_for_is_shown(staff, exam, making_up, done):
    url = reverse("review:close_attempt", args=[exam.course_id, start_attempt(making_up, exam).pk])
    assert is_held_until_confirmed(staff, url, {}, done, " are released")


def test_withdrawing_a_question_that_an_exam_needs_is_shown(staff, course, student):
    question = add_question("own", QUESTIONS["parabola"], course).question
    course.exams.create(slug="own", source="{title: Own, sections: [{questions: own, points: 3}]}")
    url = reverse("questions:withdraw", args=[course.pk, "own"])
    asked = staff.post(url, {"withdrawn": "yes", "base": 1})
    assert shows(asked, "student: They can no longer practise 1", "student: They can no longer start it")
    question.refresh_from_db()
    assert not question.is_withdrawn
    staff.post(url, hidden_fields(asked))
    question.refresh_from_db()
    assert question.is_withdrawn


@pytest.mark.parametrize(("extra_attempts", "news"), [(0, "Not in effect yet"), (1, "Saved for done")])
def test_extra_time_for_someone_who_has_finished_says_what_it_needs(staff, exam, done, extra_attempts, news):
    set_terms(exam, attempts=1)
    form = {"student": done.enrolment_id, "extra_minutes": 10, "extra_attempts": extra_attempts}
    assert news in staff.post(url_of("accommodations", exam), form, follow=True).text


def test_removing_a_student_is_held_only_while_they_are_sitting(staff, student, attempt):
    url = reverse("courses:change_person", args=[student.course_id, student.pk])
    assert shows(staff.post(url, {"action": "remove"}), "student: They are sitting it")
    sit(attempt)
    assert staff.post(url, {"action": "remove"}).status_code == 302


def test_linking_in_bulk_asks_before_it_shortens_anyones_window(staff, course, exam, student):
    set_terms(exam, closes=600)
    load(course, "Name,Email,Section\nAda,student@example.edu,Early")
    set_window(exam, "Early", from_now(-60), from_now(60))
    url = reverse("courses:links", args=[course.pk])
    asked = staff.post(url, {"pair": [each.key for each in suggest_links(course)]})
    assert "It closes sooner" in " ".join(effects_in(asked))
    assert unlinked_accounts(course).exists()
    assert "1 of the 1" in staff.post(url, hidden_fields(asked), follow=True).text
    assert not unlinked_accounts(course).exists()
