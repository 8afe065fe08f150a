import re
from dataclasses import replace

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.models import Course, Role
from exams.definition.catalogue import built_in_exams
from exams.definition.spec import read_spec
from exams.definition.spec_writer import has_comments, settings_of, write_source
from exams.models import Exam
from exams.sitting.attempts import start_attempt
from questions.availability import keep_for_exams
from questions.models import Version
from tests.support.bank import QUIZ, sit
from tests.support.exams import post_confirmed, quiz_with, set_terms, url_of

FORM = {
    "title": "Quiz",
    "minutes": 10,
    "formula_sheet": "$P(A, B) = P(A) P(B \\mid A)$",
    "sections-TOTAL_FORMS": 1,
    "sections-INITIAL_FORMS": 1,
    "sections-0-questions": ["two-suppliers", "parabola", "overfitting"],
    "sections-0-points": 12,
    "revision": 0,
}


@pytest.fixture
def post(instructor, exam, client_of):
    """Posts to one of the exam's pages as its instructor, in a course whose clocks change."""
    Course.objects.update(time_zone="Europe/London")
    client = client_of(instructor)

    def send(name, data=None):
        url = reverse(f"exams:{name}", args=[exam.course_id]) if "new" in name else url_of(name, exam)
        response = post_confirmed(client, url, data)
        if name != "delete":
            exam.refresh_from_db()
        return response

    return send


def test_the_form_writes_a_file_that_a_person_can_read(post):
    second = {"sections-1-title": "No: yes", "sections-1-topics": "prediction", "sections-1-pick": 1}
    changes = {"closes": "2027-06-01T10:00", "show_marks": "at once", "formula_sheet": "$a$\r\n\r\n$b$"}
    sections = {"sections-TOTAL_FORMS": 2, "sections-0-questions": "parabola", "sections-1-points": 5}
    post("new", FORM | second | changes | sections)
    draft = Exam.objects.get(slug="quiz-2")
    assert not draft.published
    assert draft.source.splitlines() == [
        *("title: Quiz", "minutes: 10", "closes: 2027-06-01 10:00", "show_marks: at once", "sections:"),
        *("  - questions:", "      - parabola", "    points: 12"),
        *("  - title: 'No: yes'", "    topics:", "      - prediction", "    pick: 1", "    points: 5"),
        *("formula_sheet: |-", "  $a$", "", "  $b$"),
    ]


def test_the_form_sets_which_attempt_counts_and_a_copy_keeps_it(post, exam):
    assert exam.spec.counted_attempt == "best"
    post("edit", FORM | {"counted_attempt": "last"})
    assert "\ncounted_attempt: last\n" in exam.source
    post("copy")
    assert Exam.objects.latest("pk").spec.counted_attempt == "last"
    post("edit", FORM | {"counted_attempt": "", "revision": 1})
    assert "counted_attempt" not in exam.source


@pytest.mark.parametrize("source", built_in_exams().values(), ids=built_in_exams())
def test_writing_an_exam_again_changes_nothing(source):
    assert read_spec(write_source(settings_of(read_spec(source)))) == read_spec(source)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(st.sampled_from("a1 \n\t:#-'\"\\*&|>[{~é\x85\u2028"), max_size=12).map(str.strip).filter(bool))
def test_any_text_survives_being_written(text):
    spec = replace(read_spec(QUIZ), title=text, description=text)
    assert read_spec(write_source(settings_of(spec))) == spec


def test_an_unchanged_form_keeps_comments_and_a_changed_one_keeps_an_offset(post, exam):
    set_terms(exam, closes="2027-10-31 01:30+00:00  # the second one")
    source, form = exam.source, FORM | {"closes": "2027-10-31T01:30"}
    assert (has_comments(source), has_comments(QUIZ + "description: '# 1'")) == (True, False)
    post("edit", form)
    assert exam.source == source
    post("edit", form | {"minutes": 20})
    assert "minutes: 20\ncloses: 2027-10-31 01:30+00:00" in exam.source


@pytest.mark.parametrize(
    ("changes", "field", "says"),
    [
        ({"opens": "2027-03-28T01:30"}, "opens", "there is no 01:30"),
        ({"closes": "2027-10-31T01:30"}, "closes", "01:30 happens twice"),
        ({"opens": "2027-01-02T09:00", "closes": "2027-01-01T09:00"}, "closes", "close after it opens"),
        ({"show_marks": "after closing"}, "show_marks", "no closing time"),
        ({"show_marks": "never", "show_solutions": "at once"}, "show_solutions", "sooner than marks"),
        ({"formula_sheet": "$\\frac{$"}, "formula_sheet", "Bad LaTeX"),
        ({"sections-0-pick": 4}, None, "from 1 to 3"),
        ({"sections-0-questions": []}, None, "questions or topics"),
    ],
)
def test_a_fault_is_shown_beside_its_input(post, exam, changes, field, says):
    editor = post("edit", FORM | changes).context["editor"]
    assert says in (editor.settings.errors[field] if field else editor.sections[0].non_field_errors())[0]
    assert exam.source == QUIZ


@pytest.mark.parametrize(
    ("source", "says"),
    [
        (quiz_with(close="x"), "Line 7:</strong> An exam has no setting `close`. Did you mean `closes`?"),
        (quiz_with(closes="2027-02-30 09:00"), "Line 7:</strong> `closes` must be a date and a time"),
        (quiz_with(counted_attempt="mean"), "`counted_attempt` must be one of: first, best, last."),
        (quiz_with(closes="2027-02-03"), "Line 7:</strong> `closes` must be a date and a time"),
        (quiz_with(description='"\\0"'), "Line 7:</strong> `description` has a backslash escape"),
        (
            QUIZ.replace(" parabola", "\n     parabolla"),
            "Line 5:</strong> The bank has no question `parabolla`",
        ),
        (
            QUIZ.replace("12", "12\n  - {questions: parabola, points: 1}"),
            "Line 6:</strong> Section 2 needs 1",
        ),
        (QUIZ + "#" * 100_000, "longer than the limit"),
        ("", "There are no settings here"),
    ],
    ids=range(9),
)
def test_a_fault_in_the_file_is_named_by_line_and_the_text_is_kept(post, exam, source, says):
    response = post("file", {"source": source, "revision": 0})
    assert says in re.sub("</?code>", "`", response.text)
    assert (response.context["editor"].source, exam.source) == (source, QUIZ)


def test_a_file_pasted_from_a_web_page_is_read_as_if_typed(post, exam):
    clean = quiz_with(attempts=2)
    pasted = "\ufeff" + clean.replace("  ", "\xa0\xa0").replace(": ", ":\xa0").replace("\n", "\r\n")
    post("file", {"source": pasted, "revision": 0})
    assert exam.source == clean


def test_two_editors_cannot_overwrite_each_other_unawares(post, exam):
    theirs = {"source": quiz_with(attempts=2), "revision": 0}
    assert [post("file", theirs).status_code for _ in range(2)] == [200, 200]  # a double click
    refused = post("edit", FORM | {"minutes": 20})
    assert (refused.status_code, exam.source) == (409, theirs["source"])
    assert "<del>attempts: 2</del>" in refused.text
    post("edit", FORM | {"minutes": 20, "revision": refused.context["revision"]})
    assert exam.spec.minutes == 20


def test_a_draft_may_name_a_missing_question_but_is_not_published_with_it(post, exam):
    post("unpublish")
    assert "has no question" in post("file", {"source": QUIZ.replace("parabola", "x"), "revision": 0}).text
    assert "Not published" in post("publish").text
    assert (exam.revision, exam.published) == (1, False)
    post("file", {"source": QUIZ, "revision": 1, "publish": ""})
    assert exam.published


def test_a_failing_question_does_not_stop_a_change_of_time(post, exam):
    Version.objects.filter(question__slug="parabola").update(problem="line 1: wrong")
    assert "Nobody can start this exam" in post("edit", FORM | {"minutes": 20}).text
    assert exam.spec.minutes == 20


def test_students_find_no_draft_but_keep_their_attempt_at_one(post, exam, student, attempt, client_of):
    post("unpublish")
    client = client_of(student)
    assert client.get(exam.get_absolute_url()).status_code == 404
    assert client.post(url_of("start", exam)).status_code == 404
    assert client.get(attempt.get_absolute_url()).status_code == 200
    listed = client.get(reverse("exams:list", args=[exam.course_id])).text
    assert (attempt.get_absolute_url() in listed, exam.get_absolute_url() in listed) == (True, False)


def test_a_copy_is_a_draft(post, exam):
    post("copy")
    copy = Exam.objects.get(slug="copy-of-quiz")
    assert (copy.published, copy.spec) == (False, replace(exam.spec, title="Copy of Quiz"))


def test_deleting_takes_previews_with_it(post, exam, ta):
    sit(start_attempt(ta, exam), faulty="1")
    post("delete")
    assert not Exam.objects.exists()


def test_deleting_never_takes_a_students_work(post, attempt):
    assert "cannot be deleted" in post("delete").text
    assert Exam.objects.exists()


def test_only_instructors_build(exam, ta, student, outsider, client_of):
    urls = [url_of(name, exam) for name in ("edit", "file", "publish", "unpublish", "copy", "delete")]
    urls += [reverse(f"exams:{name}", args=[exam.course_id]) for name in ("new", "new_file")]
    for person, status in ((ta, 403), (student, 403), (outsider, 404)):
        client = client_of(person)
        assert {client.post(url, FORM).status_code for url in urls} == {status}


def test_a_new_course_starts_with_the_built_in_exams_and_a_guide(student, client_of):
    client, data = client_of(student), {"title": "Mine", "time_zone": "Asia/Tokyo"}
    assert client.post(reverse("exams:new_course"), data).status_code == 403
    student.user.may_create_courses = True
    student.user.save()
    assert "valid choice" in client.post(reverse("exams:new_course"), data | {"time_zone": "Mars"}).text
    assert "First steps" in client.post(reverse("exams:new_course"), data, follow=True).text
    course = Course.objects.get(**data)
    assert course.enrolments.get().role == Role.INSTRUCTOR
    assert {exam.slug for exam in course.exams.filter(published=False)} == set(built_in_exams())


def test_an_exams_page_lists_its_questions_for_staff_alone(exam, ta, student, client_of):
    set_terms(exam, closes=60)
    keep_for_exams(exam.course, ["parabola"])
    page = client_of(ta).get(exam.get_absolute_url()).text
    assert reverse("questions:detail", args=[exam.course_id, "parabola"]) in page
    assert (page.count("Exams only"), page.count("Also in practice")) == (1, 2)
    assert "A parabola" not in client_of(student).get(exam.get_absolute_url()).text


def test_unsaved_changes_are_drawn_in_either_editor_and_not_saved(post, exam):
    unfinished = FORM | {"restore": "", "title": "", "minutes": 9999}
    assert "minutes: 9999\nsections:" in post("file", unfinished).context["editor"].source
    page = post("edit", unfinished).text
    assert ('value="9999"' in page, 'value="parabola"' in page, "errorlist" in page) == (True, True, False)
    assert 'value="7"' in post("edit", {"restore": "", "source": quiz_with(attempts=7)}).text
    broken = post("edit", {"restore": "", "source": "title: ["}).text
    assert ("title: [</textarea>" in broken, f'action="{url_of("file", exam)}"' in broken) == (True, True)
    assert post("file", {"restore": ""}).status_code == 200
    assert exam.source == QUIZ
