from collections import namedtuple
from datetime import UTC, date, datetime, timedelta

import pytest

from courses.models import Course
from exams.definition.spec import read_spec
from practice.progress.advice import advise
from practice.progress.history import FirstTry
from practice.progress.mastery import Mastery
from practice.progress.readiness import forecast
from practice.progress.reviews import schedule_reviews
from practice.progress.topics import mastery_by_area

Asked = namedtuple("Asked", "slug topic")
BANK = [Asked(f"{area}{topic}{n}", f"{area}/{topic}") for area in "ab" for topic in "xy" for n in (1, 2, 3)]
EXAM = read_spec("{title: All, sections: [{topics: [a, b], pick: 8, points: 10}]}")
START = datetime(2030, 3, 1, 15, tzinfo=UTC)


def did(slug, score, day=0.0, **more):
    return FirstTry(slug, f"{slug[0]}/{slug[1]}", START + timedelta(days=day), {"a": score}, **more)


def checked(day, slug="ax1", **scores):
    """Some of a question's four parts."""
    untried = frozenset("abcd").difference(scores)
    return FirstTry(slug, f"{slug[0]}/{slug[1]}", START + timedelta(days=day), scores, untried)


def expected(tries, day=0):
    estimates = Mastery(tries, START + timedelta(days=day)).of_each(BANK)
    return {question.slug: estimate.score for question, estimate in zip(BANK, estimates, strict=True)}


def due_day(*tries, **course):
    review = schedule_reviews(tries, Course(**course)).get("ax1")
    return review and (review.due.astimezone(UTC).date() - START.date()).days


def test_a_miss_comes_back_after_one_three_and_seven_days():
    history = [did("ax1", 0.5), did("ax1", 1, day=1), did("ax1", 1, day=4), did("ax1", 1, day=11)]
    assert [due_day(*history[:n]) for n in (1, 2, 3, 4)] == [1, 4, 11, None]


def test_a_right_answer_before_the_review_is_due_does_not_skip_it():
    assert due_day(did("ax1", 0), did("ax1", 1, day=0.01), did("ax1", 1, day=0.02)) == 1


def test_a_miss_starts_over_and_a_right_first_answer_needs_no_review():
    assert due_day(did("ax1", 0), did("ax1", 1, day=1), did("ax1", 0, day=4)) == 5
    assert due_day(did("ax1", 1)) is None


def test_reviews_come_sooner_before_the_real_exam_and_not_after_it():
    history = [did("ax1", 0), did("ax1", 1, day=1), did("ax1", 1, day=4)]
    assert due_day(*history, exam_date=date(2030, 3, 11)) == 6
    assert due_day(*history, exam_date=date(2030, 2, 1)) == 11


def test_a_review_is_due_from_the_morning_in_the_courses_time_zone():
    review = schedule_reviews([did("ax1", 0)], Course(time_zone="America/New_York"))["ax1"]
    assert review.due == datetime(2030, 3, 2, 9, tzinfo=UTC)


def test_an_answer_says_most_about_its_question_then_its_topic_then_its_area():
    scores = expected([did("ax1", 1)])
    assert scores["ax1"] > scores["ax2"] > scores["ay1"] > scores["bx1"] > 0.5


def test_recent_work_outweighs_old_work():
    assert expected([did("ax1", 0), did("ax1", 1, day=40)], day=40)["ax1"] > 0.5
    assert expected([did("ax1", 1), did("ax1", 0, day=40)], day=40)["ax1"] < 0.5


def test_numbers_that_were_seen_solved_are_no_evidence():
    assert set(expected([did("ax1", 1, is_fresh=False)]).values()) == {0.5}


def test_the_error_of_a_mean_of_one_question_is_that_of_the_question():
    mastery = Mastery([did("ax1", 1), did("bx1", 0, day=3)], START + timedelta(days=9))
    alone, mean = mastery.of_each(BANK[:1])[0], mastery.of_all(BANK[:1])
    assert (mean.score, mean.error) == pytest.approx((alone.score, alone.error))


@pytest.mark.parametrize(
    ("tries", "day"),
    [
        ([], 0),
        ([did("ax1", 1), did("bx1", 0)], 0),
        ([did(slug, 1) for slug in ("ax1", "ax2", "ax3")] * 20, 0),  # one topic of four
        ([did(question.slug, 1) for question in BANK], 120),
    ],
)
def test_it_is_too_early_to_tell(tries, day):
    assert forecast(EXAM, BANK, Mastery(tries, START + timedelta(days=day))) is None


def test_the_forecast_follows_the_scores_and_narrows_with_a_longer_exam():
    def range_for(scores, exam=EXAM):
        tries = [did(question.slug, score) for score in scores for question in BANK]
        return forecast(exam, BANK, Mastery(tries, START))

    weak, middling, strong = range_for([0, 0]), range_for([1, 0]), range_for([1, 1])
    assert weak.low == 0 < middling.low < 50 < middling.high < strong.low < strong.high == 100
    short = read_spec("{title: Short, sections: [{topics: [a, b], pick: 2, points: 10}]}")
    assert range_for([1, 0], short).width > middling.width


def test_the_next_question_is_a_due_review_and_else_in_the_weak_topic():
    history = [did(slug, 1) for slug in ("ax1", "ay1", "bx1")] + [did("by1", 0)]

    def next_up(day, recent=()):
        now = START + timedelta(days=day)
        return advise(
            BANK, Mastery(history, now), schedule_reviews(history, Course()), recent, now
        ).question.slug

    assert [next_up(0), next_up(0, recent=["by2"]), next_up(1)] == ["by2", "by3", "by1"]


def test_a_review_is_passed_only_on_the_parts_that_were_missed():
    history = [checked(0, a=1, b=0, c=0), checked(1, a=1), checked(1, b=1), checked(1, c=1)]
    assert [due_day(*history[:n]) for n in (2, 3, 4)] == [1, 1, 4]
    assert due_day(*history, checked(4, a=1, c=1)) == 4
    assert due_day(*history, checked(4, b=1, c=1)) == 11


def test_a_new_miss_does_not_forget_a_part_that_was_left_unchecked():
    assert due_day(checked(0, a=0), checked(1, b=0), checked(2, b=1)) == 2


def test_a_missed_part_that_the_question_no_longer_has_is_not_owed():
    assert due_day(checked(0, a=1, b=0), did("ax1", 1, day=1)) == 4


def test_one_part_says_less_than_four_and_never_pushes_out_what_the_others_said():
    whole = checked(0, a=1, b=1, c=1, d=1)
    assert 0.5 < expected([checked(0, a=1)])["ax1"] < expected([whole])["ax1"]
    mostly_wrong = [checked(0, a=1, b=0, c=0, d=0)] * 4
    assert expected(mostly_wrong + [checked(0, a=1)] * 20)["ax1"] < 0.5


def test_one_part_of_each_question_makes_no_topic_strong_and_no_forecast():
    def standing(**scores):
        mastery = Mastery([checked(0, each.slug, **scores) for each in BANK] * 2, START)
        levels = {topic.level for _, topics in mastery_by_area(BANK, BANK, mastery) for topic in topics}
        return levels, forecast(EXAM, BANK, mastery) is not None

    assert standing(a=1) == ({"Getting there"}, False)
    assert standing(a=1, b=1, c=1, d=1) == ({"Strong"}, True)


def test_new_topics_come_up_in_teaching_order():
    topics = ["probability/events", "probability/bayes", "classification/trees", "own/topic"]
    bank = [Asked(topic, topic) for topic in reversed(topics)]
    tries = []
    for _ in topics:
        question = advise(bank, Mastery(tries, START), {}, [], START).question
        tries.append(FirstTry(question.slug, question.topic, START, {"a": 1}))
    assert [each.topic for each in tries] == topics
    assert advise(bank, Mastery([], START), {}, topics[:1], START).question.topic == topics[1]
    areas = mastery_by_area(bank, bank, Mastery([], START))
    assert [topic.topic for _, within in areas for topic in within] == topics
