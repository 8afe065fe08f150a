"""Brings a missed question back after 1, 3 and 7 days."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta

from courses.models import Course
from practice.progress.history import FirstTry

DAYS = (1, 3, 7)
DAY_STARTS = time(4)  # so that a miss just before midnight is not due minutes later
SHORTEST_GAP = timedelta(hours=1)


@dataclass(frozen=True)
class Review:
    passed: int  # how many reviews have been answered right since the miss
    due: datetime
    missed: frozenset[str]  # the parts that each review is about
    owed: frozenset[str]  # those of them that this review still needs


def schedule_reviews(tries: Iterable[FirstTry], course: Course) -> dict[str, Review]:
    """By question id. A miss starts over, and a due review is passed on the parts that were missed."""
    reviews: dict[str, Review] = {}
    for first_try in tries:
        review = reviews.get(first_try.slug)
        if missed := first_try.missed:
            if review:
                missed |= review.missed & first_try.untried
            reviews[first_try.slug] = Review(0, _due(first_try.at, DAYS[0], course), missed, owed=missed)
        elif review and first_try.at >= review.due:
            passed = review.passed + 1
            if owed := review.owed & first_try.untried:
                reviews[first_try.slug] = replace(review, owed=owed)
            elif passed < len(DAYS):
                due = _due(first_try.at, DAYS[passed], course)
                reviews[first_try.slug] = Review(passed, due, review.missed, owed=review.missed)
            else:
                del reviews[first_try.slug]
    return reviews


def _due(answered: datetime, days: int, course: Course) -> datetime:
    """When a review is due: after `days`, or a third of the time to the real exam if that is sooner."""
    zone = course.zone
    due = datetime.combine(answered.astimezone(zone).date() + timedelta(days), DAY_STARTS, zone)
    if course.exam_date:
        left: timedelta = datetime.combine(course.exam_date, time(12), zone) - answered
        if left > timedelta():
            return min(due, answered + max(left / 3, SHORTEST_GAP))
    return due
