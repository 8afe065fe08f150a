from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Course, Role, User
from exams.definition.shifts import shifted_source
from exams.definition.spec import Release, read_spec
from exams.definition.times import clock_change_problem
from exams.sitting.attempts import start_attempt
from mockterm.accounts.deletion import delete_account
from mockterm.next_term.copies import copy_course
from mockterm.tasks import sweep
from questions.availability import keep_for_exams, set_withdrawn
from questions.models import Question
from tests.support.bank import QUESTIONS, QUIZ, add_question, item_with
from tests.support.exams import post_confirmed, set_terms, url_of
from tests.support.rosters import load

LONDON = ZoneInfo("Europe/London")


def url(name, course):
    return reverse(f"next_term:{name}", args=[course.pk])


@pytest.fixture
def archived(course):
    Course.objects.filter(pk=course.pk).update(is_archived=True)
    return course


@pytest.mark.parametrize(
    ("written", "days", "moved"),
    [
        ("2027-01-11 09:00  # a Monday", 112, "2027-05-03 09:00  # a Monday"),
        ('"2027-01-11T9:00"', 112, '"2027-05-03 09:00"'),
        ("2027-07-05 08:00Z", 182, "2028-01-03 09:00"),
        ("2027-03-21 01:30", 7, "2027-03-28 02:30+01:00"),
        ("2027-10-24 01:30", 7, "2027-10-31 01:30+01:00"),
        ("2027-10-31 01:30+00:00", -7, "2027-10-24 01:30"),
    ],
)
def test_a_time_keeps_its_place_on_the_wall_clock(written, days, moved):
    source = f"{QUIZ}description: 2027-01-11 09:00\ncloses: %s\n"
    shifted = shifted_source(source % written, timedelta(days), LONDON)
    assert shifted == source % moved
    assert not clock_change_problem(read_spec(shifted).closes, LONDON)


def test_one_form_copies_a_course_without_its_students(course, exam, attempt, instructor, ta, client_of):
    User.objects.update(may_create_courses=True)
    Course.objects.update(exam_date=date(2027, 6, 1))
    set_terms(exam, opens="2027-03-01 09:00", closes="2027-03-01 10:00")
    homework = "{kind: assignment, title: A, due: 2027-03-08 17:00, sections: [{questions: a, points: 1}]}"
    course.exams.create(slug="draft", source=homework, published=False)
    course.syllabus.create(topic="probability/bayes", opens=date(2027, 3, 8))
    course.syllabus.create(topic="theory")
    client = client_of(instructor)
    assert 'value="2028-02-28"' in client.get(url("copy", course)).text
    form = {"title": "Next", "began": "2027-03-01", "begins": "2199-12-31", "with_staff": "on"}
    assert "out of the years" in client.post(url("copy", course), form | {"began": "2000-01-01"}).text
    client.post(url("copy", course), form | {"begins": "2027-09-06"})

    [copy] = Course.objects.exclude(pk=course.pk)
    assert (copy.title, copy.exam_date) == ("Next", date(2027, 12, 7))
    assert set(copy.enrolments.values_list("name", "role")) == {("instructor", "instructor"), ("ta", "ta")}
    assert {each.opens for each in copy.syllabus.all()} == {date(2027, 9, 13), None}
    assert dict(copy.exams.values_list("slug", "published")) == {"quiz": True, "draft": False}
    assert "opens: 2027-09-06 09:00\ncloses: 2027-09-06 10:00" in copy.exams.get(slug="quiz").source
    assert copy.exams.get(slug="draft").source == homework.replace("03-08", "09-13")


@pytest.mark.parametrize(("shown", "is_named"), [(Release.AT_ONCE, True), (Release.AFTER_CLOSING, False)])
def test_a_copy_names_the_exams_whose_solutions_are_out(course, exam, instructor, client_of, shown, is_named):
    User.objects.update(may_create_courses=True)
    set_terms(exam, closes="2027-03-01 10:00", show_solutions=shown.value)
    form = {"title": "Next", "began": "2027-03-01", "begins": "2027-09-06"}
    page = client_of(instructor).post(url("copy", course), form, follow=True).text
    assert (f"Solutions are shown at once in “{exam}”" in page) == is_named


def test_a_copy_has_the_bank_as_it_was_and_can_deal_at_once(course, exam, instructor, ta, member):
    for slug in "overfitting", "gone":
        add_question(slug, QUESTIONS["overfitting"], course)
    set_withdrawn(course, "gone", True)
    keep_for_exams(course, ["overfitting"])
    course.exclusions.create(question=add_question("spare", QUESTIONS["overfitting"]).question)
    course.images.create(digest="d", media_type="image/png", data=b"picture")
    course.attachments.create(slug="new", name="a.png", digest="d")
    for author in instructor, ta:
        course.question_drafts.create(slug="new", author=author.user, source=author.name, base=0)

    copy = copy_course(instructor, "Next", timedelta(0), with_staff=False)
    assert {each.slug for each in Question.objects.of_course(copy)} == set(QUESTIONS)
    assert copy.question_set.get(is_withdrawn=True).slug == "gone"
    assert (copy.reservations.get().slug, copy.attachments.get().name) == ("overfitting", "a.png")
    assert (bytes(copy.images.get().data), copy.question_drafts.get().source) == (b"picture", "instructor")
    attempt = start_attempt(member("new", course=copy), copy.exams.get())
    assert item_with(attempt, "remedy").variant.version.question.course == copy


def test_archiving_asks_first_and_an_open_attempt_loses_nothing(
    course, attempt, student, instructor, client_of
):
    staff, client = client_of(instructor), client_of(student)
    assert "can finish it" in staff.post(url("archive", course), {"archived": ""}).text
    assert "Archived courses (1)" in post_confirmed(staff, url("archive", course), {"archived": ""}).text

    save = reverse("exams:save", args=[attempt.pk, item_with(attempt, "gap").position, "gap"])
    assert client.post(save, {"text": "7", "replaces": 0}).json()["late"] is False
    assert client.post(reverse("exams:submit", args=[attempt.pk])).json()["clock"]["open"] is False
    refused = client.post(url_of("start", attempt.exam), headers={"Accept": "text/html,*/*;q=0.8"})
    assert "<h1>Nothing was changed" in refused.text

    staff.post(url("archive", course))
    assert client.post(url_of("start", attempt.exam)).status_code == 302
    assert student.attempts.count() == 2


def test_nobody_joins_an_archived_course(archived, outsider, client_of):
    load(archived, "ada@example.edu")
    client, invitation = client_of(outsider), archived.invitations.create(role=Role.TA, name="A")
    for code in archived.join_code, archived.enrolments.get().claim_code:
        assert "is archived" in client.post(reverse("courses:list"), {"code": code}).text
    assert (
        "is archived" in client.post(reverse("courses:invitation", args=[invitation.token]), follow=True).text
    )
    assert not archived.enrolments.exclude(user=None).exists()


def test_people_can_leave_an_archived_course_or_delete_their_account(
    archived, student, ta, instructor, client_of
):
    assert "You have left" in client_of(student).post(url("leave", archived), follow=True).text
    assert "only instructor" in client_of(instructor).post(url("leave", archived), follow=True).text
    delete_account(instructor.user)
    assert list(archived.enrolments.filter(is_active=True)) == [ta]


def test_deleting_takes_the_title_and_a_lost_message_is_sent_again(
    course, attempt, instructor, client_of, django_capture_on_commit_callbacks
):
    client = client_of(instructor)
    response = client.post(url("delete", course), {"title": "Machine"})
    assert "Nothing was deleted" in response.text
    assert "1 attempt is open right now" in response.text
    assert (
        "is deleted" in client.post(url("delete", course), {"title": "machine  learning"}, follow=True).text
    )

    Course.objects.update(deletion_touched_at=timezone.now() - timedelta(minutes=2))
    with django_capture_on_commit_callbacks() as sent:
        sweep()
        sweep()
    assert len(sent) == 1
