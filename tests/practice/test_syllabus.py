from datetime import date, timedelta

import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from exams.definition.catalogue import create_course
from exams.definition.offers import Offers
from exams.sitting.attempts import start_attempt
from practice.availability import open_questions
from practice.drills.new_drill import NothingToPractise, start_drill
from practice.midterms import make_midterm
from practice.progress.overview import Overview
from practice.syllabus.openings import closed_topics, set_openings, spread, syllabus_of
from practice.syllabus.pasted import read_schedule
from questions.models import Question
from tests.support.bank import QUESTIONS, add_question
from tests.support.exams import hidden_fields, post_confirmed

TOPICS = ["probability/bayes", "probability/limits", "own/limits", "other/limits", "estimation/likelihood"]
MONDAY = date(2027, 9, 6)


@pytest.fixture
def bank(exam):
    """Each question has a topic of its own."""
    for slug, topic in zip(sorted(QUESTIONS), TOPICS, strict=False):
        Question.objects.filter(slug=slug).update(topic=topic)
    return list(Question.objects.order_by("slug"))


@pytest.fixture
def page(course):
    return reverse("practice:syllabus", args=[course.pk])


def openings(course):
    return [topic.opening for topic in syllabus_of(course)]


@pytest.mark.usefixtures("stopped_clock")
def test_practice_uses_only_what_is_open_and_an_exam_uses_all(course, exam, bank, student, member, client_of):
    drill, tomorrow = start_drill(student, [bank[1].slug]), timezone.localdate() + timedelta(days=1)
    set_openings(course, {TOPICS[0]: timezone.localdate(), TOPICS[1]: tomorrow, TOPICS[2]: "closed"})
    overview = Overview(student)
    assert overview.advice().question == bank[0]
    assert [[each.topic for each in topics] for _, topics in overview.areas()] == [[TOPICS[0]]]
    with pytest.raises(NothingToPractise):
        start_drill(student, [bank[2].slug])
    client = client_of(student)
    assert "This drill is paused" in client.get(drill.get_absolute_url()).text
    assert (
        f"<dt>{tomorrow:%a} {tomorrow.day}" in client.get(reverse("practice:topics", args=[course.pk])).text
    )
    assert [item.title for item in make_midterm(student, 90).items.all()] == [bank[0].title]
    assert start_attempt(member("other"), exam).items.count() == 3


@pytest.mark.usefixtures("stopped_clock")
def test_a_topic_opens_by_the_courses_own_calendar(course):
    course.time_zone = "Pacific/Kiritimati"
    set_openings(course, {TOPICS[0]: timezone.localdate(timezone=course.zone)})
    assert not closed_topics(course)
    course.time_zone = "Pacific/Pago_Pago"  # 25 hours behind
    assert closed_topics(course)


def test_closing_asks_first_and_a_stale_tab_undoes_nothing(
    course, bank, student, instructor, client_of, page
):
    client = client_of(instructor)
    form = hidden_fields(client.get(page)) | {f"topics-closed-{TOPICS[0]}": "on"}
    set_openings(course, {TOPICS[1]: MONDAY})
    assert "They can no longer practise 1 question" in client.post(page, form).text
    assert openings(course) == ["open", MONDAY, "open"]
    post_confirmed(client, page, form)
    assert openings(course) == ["closed", MONDAY, "open"]
    client.post(page, hidden_fields(client.get(page)) | {f"topics-opens-{TOPICS[0]}": "2027-09-06"})
    assert openings(course) == [MONDAY, "open", "open"]


def test_spreading_leaves_closed_topics_closed(course, bank, instructor, client_of, page):
    set_openings(course, {TOPICS[1]: "closed"})
    form = {"form": "spread", "spread-first": "2027-09-06", "spread-last": "2027-09-01"}
    assert "cannot come before" in client_of(instructor).post(page, form).text
    client_of(instructor).post(page, form | {"spread-last": "2027-09-17"})
    assert openings(course) == [MONDAY, "closed", date(2027, 9, 13)]


def test_a_spread_fills_every_week_in_order():
    days = list(spread(TOPICS, MONDAY, MONDAY + timedelta(days=18)).values())
    assert [(day - MONDAY).days for day in days] == [0, 0, 7, 7, 14]


@pytest.mark.parametrize(
    "text",
    [
        "Estimation, 2027-09-06",
        "\ufeff6 September 2027\testimation/likelihood\r\n\r\n",
        '"ESTIMATION","Sep 6, 2027"',
        "Autumn term 2027\n\nTopic;Opens\nEstimation;2027-09-06",
        "- Estimation: closed\n- Estimation:\xa06-Sep-2027",
    ],
)
def test_a_schedule_is_read_as_people_paste_it(text):
    assert read_schedule(text, TOPICS) == {"estimation/likelihood": MONDAY}


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("Estimation 3/4/2027", "a date such as"),
        ("Estimation 2027-02-30", "valid date"),
        ("Estimation 9999-01-01", "less than or equal"),
        ("Astrology open", "no topic or area called “astrology”"),
        ("Limits closed", "other/limits or own/limits"),
    ],
)
def test_a_bad_line_of_a_schedule_is_named(line, error):
    with pytest.raises(ValidationError, match=f"Line 2: .*{error}"):
        read_schedule(f"Probability open\n{line}", TOPICS)


@pytest.mark.parametrize("text", ["Topic;Opens", "Estimation\nProbability open"])
def test_a_heading_alone_or_a_topic_without_its_date_is_not_passed_over(text):
    with pytest.raises(ValidationError, match="Line 1: Give a topic"):
        read_schedule(text, TOPICS)


def test_many_questions_are_withdrawn_restored_or_kept_for_exams_at_once(
    course, bank, student, instructor, outsider, client_of
):
    own = add_question("overfitting", QUESTIONS["overfitting"], course).question
    foreign = add_question("foreign", QUESTIONS["overfitting"], outsider.course).question
    client, address = client_of(instructor), reverse("questions:change_many", args=[course.pk])
    ticked = {"question": [own.pk, bank[1].pk, foreign.pk, "x"]}

    asked = client.post(address, ticked | {"action": "withdraw"}).text
    assert "short of a question" in asked
    assert "no longer practise 2 questions" in asked
    for _ in range(2):
        post_confirmed(client, address, ticked | {"action": "withdraw"})
    assert list(open_questions(student)) == [bank[2]]
    assert open_questions(outsider).count() == 4
    gone = client.get(reverse("questions:list", args=[course.pk]), {"selection": "withdrawn"})
    assert len(BeautifulSoup(gone.text, "html.parser").select("[name=question]")) == 3

    for action, count in ("restore", 3), ("reserve", 1), ("allow", 3):
        post_confirmed(client, address, ticked | {"action": action})
        assert open_questions(student).count() == count


def test_a_new_course_gets_only_its_areas_and_the_exams_that_they_fill(bank, instructor):
    Question.objects.filter(pk=bank[2].pk).update(slug="newton-step", topic="optimisation/second-order")
    course = create_course("New", instructor.user, areas=["probability"])
    assert set(Question.objects.of_course(course)) == set(bank[:2])
    assert not course.exams.filter(published=True).exists()
    offers = Offers(course)
    assert "core-midterm" in [each.slug for each in offers.exams]
    assert (offers.new_exam_count, offers.new_question_count) == (0, 0)
