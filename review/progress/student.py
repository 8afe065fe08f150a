"""Sums up one student's work, by the same first tries and the same model as their own home page."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from statistics import fmean

import msgspec
from django.db.models import Count, Max
from django.utils import timezone

from courses.models import Course, Enrolment
from exams.models import Attempt
from practice.progress.history import QUESTION, FirstTry, counted_grades, first_tries
from practice.progress.mastery import Mastery
from practice.progress.slips import REMEMBERED
from practice.progress.topics import FAIR, mastery_by_area
from practice.syllabus.openings import closed_topics
from questions.models import Question
from questions.topics import teaching_order
from review.progress.models import StudentProgress
from review.progress.participation import practised_drills
from review.progress.report import History, SlipMade

MOST_WEEKS = 16
STUCK_TRIES = 4


def taught_questions(course: Course) -> list[Question]:
    """Those that mastery is reckoned over."""
    bank = Question.objects.of_course(course).dealable()
    return list(bank.exclude(topic__in=closed_topics(course)).order_by("pk"))


def progress_of(student: Enrolment, bank: Sequence[Question]) -> StudentProgress:
    """Unsaved, and with no stamp."""
    tries = first_tries(student)
    history = History(_mastery_by_week(tries, bank, student.course), _recent_slips(student))
    drills = practised_drills().filter(enrolment=student)
    return StudentProgress(
        enrolment=student,
        stuck_on=_stuck_on(tries),
        history=msgspec.json.encode(history).decode(),
        **drills.aggregate(practised=Count("pk"), last_practised=Max("started_at")),
    )


def _mastery_by_week(
    tries: Sequence[FirstTry], bank: Sequence[Question], course: Course
) -> dict[date, dict[str, int]]:
    """As it stood after the last work of each week."""
    ends = {}
    for count, first_try in enumerate(tries, start=1):
        day = first_try.at.astimezone(course.zone).date()
        ends[day - timedelta(days=day.weekday())] = count
    weeks = {}
    for monday, count in list(ends.items())[-MOST_WEEKS:]:
        areas = mastery_by_area(bank, [], Mastery(tries[:count], tries[count - 1].at))
        groups = [each for area, topics in areas for each in (area, *topics)]
        weeks[monday] = {each.topic: each.percent for each in groups if each.answered}
    return weeks


def _stuck_on(tries: Sequence[FirstTry]) -> list[str]:
    """The topics in which the last few tries earned under half of the marks, and none of them was right."""
    scores = defaultdict(list)
    for first_try in tries:
        scores[first_try.topic].append(first_try.score)
    latest = {topic: each[-STUCK_TRIES:] for topic, each in scores.items() if len(each) >= STUCK_TRIES}
    stuck = [topic for topic, each in latest.items() if fmean(each) < FAIR and max(each) < 1]
    return sorted(stuck, key=teaching_order)


def _recent_slips(student: Enrolment) -> list[SlipMade]:
    grades = counted_grades(student).filter(
        item__attempt__purpose=Attempt.Purpose.DRILL,
        item__attempt__started_at__gt=timezone.now() - REMEMBERED,
    )
    rows = grades.exclude(slip="", mistake="").values_list(
        "item", f"item__{QUESTION}__slug", "item__attempt__started_at", "part", "mistake", "slip"
    )
    return [
        SlipMade((slug, part, mistake) if mistake else slip, item, slug, at)
        for item, slug, at, part, mistake, slip in rows
    ]
