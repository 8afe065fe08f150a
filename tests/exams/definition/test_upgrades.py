"""An upgrade never changes a course by surprise."""

import pytest
from django.urls import reverse

from exams.definition.catalogue import create_course, first_questions
from exams.definition.offers import Offers
from exams.definition.selection import can_be_dealt, choose_questions
from exams.definition.validation import validate_sections
from exams.sitting.attempts import start_attempt
from practice.availability import open_questions
from questions.built_in import sync_built_in_bank
from questions.format.problem import Problem
from questions.models import Question, Version
from questions.pools import FIRST_BATCH, fill_neediest_pool, store_variants, unfilled_versions
from tests.support.bank import QUESTIONS, add_question, drawn_from, keys_of, sit

BY_TOPIC = "{title: By topic, sections: [{topics: prediction, pick: 1, points: 5}]}"
LARGER = QUESTIONS | {"another": QUESTIONS["overfitting"]}
SMALLER = {slug: source for slug, source in QUESTIONS.items() if slug != "overfitting"}


@pytest.fixture
def upgrade(tmp_path_factory, exam):
    def to(bank):
        folder = tmp_path_factory.mktemp("bank")
        for slug, source in bank.items():
            (folder / f"{slug}.md").write_text(source)
        sync_built_in_bank(first_questions, folder)
        for version in unfilled_versions():
            store_variants(version, drawn_from(version.source, 4), exhausted=True)

    return to


@pytest.fixture
def by_topic(course):
    return course.exams.create(slug="by-topic", source=BY_TOPIC)


@pytest.fixture
def answer_offers(instructor, client_of):
    def send(**fields):
        return client_of(instructor).post(
            reverse("exams:offers", args=[instructor.course_id]), fields, follow=True
        )

    return send


def ids(course):
    return set(Question.objects.of_course(course).values_list("slug", flat=True))


def test_a_new_question_reaches_only_new_courses(upgrade, by_topic, student, instructor, client_of):
    upgrade(LARGER)
    course = student.course
    assert ids(course) == {each.slug for each in open_questions(student)} == set(QUESTIONS)
    assert {choose_questions(by_topic.spec, course)[0][1].slug for _ in range(20)} == {"overfitting"}
    assert ids(create_course("New", instructor.user)) == set(LARGER)

    client = client_of(instructor)
    assert "An upgrade brought 1 new question" in client.get(course.get_absolute_url()).text
    assert "joins By topic" in client.get(reverse("exams:offers", args=[course.pk])).text
    assert "/another/" not in client.get(reverse("questions:list", args=[course.pk])).text
    assert "not in your course" in client.get(reverse("questions:detail", args=[course.pk, "another"])).text
    assert "An upgrade" not in client_of(student).get(reverse("exams:list", args=[course.pk])).text


def test_a_restart_changes_nothing_and_a_correction_is_not_held_back(upgrade, course):
    upgrade(QUESTIONS)
    assert Version.objects.count() == len(QUESTIONS)
    corrected = QUESTIONS["parabola"].replace("A parabola", "The parabola")
    upgrade(QUESTIONS | {"parabola": corrected})
    assert Question.objects.of_course(course).get(slug="parabola").current.source == corrected
    assert not course.exclusions.exists()


def test_taking_a_question_shows_its_effect_first(upgrade, by_topic, student, outsider, answer_offers):
    upgrade(LARGER)
    page = answer_offers(question="another")
    assert "may have some of the questions that you are adding" in page.text
    assert ids(student.course) == set(QUESTIONS)
    assert (
        "Added 1 question"
        in answer_offers(question="another", confirmed=page.context["unconfirmed"].fingerprint).text
    )
    assert (ids(student.course), ids(outsider.course)) == (set(LARGER), set(QUESTIONS))


def test_an_answer_covers_only_what_its_page_showed(upgrade, course, answer_offers):
    upgrade(LARGER | {"later": QUESTIONS["parabola"]})
    answer_offers(decline="", shown_question="another")
    assert (Offers(course).new_question_count, len(Offers(course).questions)) == (1, 2)
    answer_offers(all="", shown_question="another")
    assert ids(course) == set(LARGER)


def test_a_new_exam_comes_once_as_a_draft_with_its_questions(upgrade, course, answer_offers):
    own = course.exams.create(slug="core-midterm", source=BY_TOPIC)
    upgrade(LARGER | {"newton-step": QUESTIONS["parabola"]})
    for _ in range(2):
        answer_offers(exam="core-midterm")
    copy = course.exams.exclude(slug="quiz").exclude(pk=own.pk).get()
    assert (copy.slug, str(copy), copy.published) == ("core-midterm-2", "Core midterm", False)
    assert ids(course) == {*QUESTIONS, "newton-step"}

    announced = Offers(course).new_exam_count
    copy.delete()
    assert Offers(course).new_exam_count == announced
    assert "core-midterm" in [offer.slug for offer in Offers(course).exams]


def test_a_new_namesake_never_stands_in_for_a_courses_own_question(upgrade, course):
    own = add_question("another", QUESTIONS["parabola"], course).question
    upgrade(LARGER)
    assert (Offers(course).questions, Question.objects.of_course(course).get(slug="another")) == ([], own)
    course.question_set.update(is_withdrawn=True)
    assert ids(course) == set(QUESTIONS)


def test_what_is_gone_is_retired_and_its_exams_say_so(
    upgrade, exam, by_topic, student, instructor, client_of
):
    past, unfinished = sit(start_attempt(student, exam)), start_attempt(student, exam)
    upgrade(SMALLER | {"renamed": QUESTIONS["overfitting"]})
    course, client = exam.course, client_of(instructor)
    assert ids(course) == set(SMALLER)
    assert client.get(course.get_absolute_url()).text.count("Nobody can start that exam") == 2
    assert "An upgrade retired" in client.get(exam.get_absolute_url()).text
    with pytest.raises(Problem, match="retired the question `overfitting`"):
        validate_sections(exam.spec, course)

    assert "Worked solution" in client_of(student).get(reverse("exams:result", args=[past.pk])).text
    assert sit(unfinished, **keys_of(unfinished)).earned == 30
    assert (
        "To go on using it" in client.get(reverse("questions:detail", args=[course.pk, "overfitting"])).text
    )

    add_question("overfitting", QUESTIONS["overfitting"], course)
    assert can_be_dealt(exam)
    assert "An upgrade retired" not in client.get(course.get_absolute_url()).text


def test_a_question_that_comes_back_is_offered(upgrade, exam):
    upgrade(SMALLER)
    upgrade(QUESTIONS)
    assert [offer.question.slug for offer in Offers(exam.course).questions] == ["overfitting"]
    with pytest.raises(Problem, match="`overfitting` is not in this course yet"):
        validate_sections(exam.spec, exam.course)


def test_a_correction_does_not_leave_a_class_two_variants_to_share(exam, settings, tmp_path):
    settings.POOL_SIZE = FIRST_BATCH + 2
    (tmp_path / "parabola.md").write_text(QUESTIONS["parabola"].replace("A parabola", "The parabola"))
    sync_built_in_bank(first_questions, tmp_path)
    fill_neediest_pool()
    current = Question.objects.get(slug="parabola").current
    assert (current.number, current.pool_size) == (2, settings.POOL_SIZE)
