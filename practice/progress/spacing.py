"""Brings a missed question back after 1, 3 and 7 days."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from courses.models import Course
from practice.progress.history import Outcome

DAYS = (1, 3, 7)
DAY_STARTS = time(4)  # so that a miss just before midnight is not due minutes later
SHORTEST_GAP = timedelta(hours=1)


@dataclass(frozen=True)
class Review:
    passed: int  # how many reviews have been answered right since the miss
    due: datetime


def schedule_reviews(outcomes: Iterable[Outcome], course: Course) -> dict[str, Review]:
    """By question id. A miss starts over, and a right answer moves on only once the review is due."""
    reviews: dict[str, Review] = {}
    for outcome in outcomes:
        review = reviews.get(outcome.slug)
        if outcome.is_miss:
            reviews[outcome.slug] = Review(0, _due(outcome.at, DAYS[0], course))
        elif review and outcome.at >= review.due:
            del reviews[outcome.slug]
            if (passed := review.passed + 1) < len(DAYS):
                reviews[outcome.slug] = Review(passed, _due(outcome.at, DAYS[passed], course))
    return reviews


def _due(answered: datetime, days: int, course: Course) -> datetime:
    """No gap takes more than a third of the time that is left before the real exam."""
    zone = course.zone
    due = datetime.combine(answered.astimezone(zone).date() + timedelta(days), DAY_STARTS, zone)
    if course.exam_date:
        left: timedelta = datetime.combine(course.exam_date, time(12), zone) - answered
        if left > timedelta():
            return min(due, answered + max(left / 3, SHORTEST_GAP))
    return due
