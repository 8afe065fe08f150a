"""Reads and changes a course's syllabus."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from courses.models import Course
from practice.models import SyllabusEntry
from questions.models import Question
from questions.topics import area_of, name_of, teaching_order

Opening = date | Literal["open", "closed"]


@dataclass(frozen=True)
class Topic:
    path: str
    question_count: int
    opening: Opening
    is_open: bool

    @property
    def name(self) -> str:
        return name_of(self.path)

    @property
    def area_name(self) -> str:
        return name_of(area_of(self.path))

    @property
    def opens(self) -> date | None:
        return self.opening if isinstance(self.opening, date) else None


def closed_topics(course: Course) -> "QuerySet[SyllabusEntry, str]":
    """The paths of those that are not open today."""
    today = timezone.localdate(timezone=course.zone)
    return course.syllabus.filter(Q(opens=None) | Q(opens__gt=today)).values_list("topic", flat=True)


def syllabus_of(course: Course) -> list[Topic]:
    """Each topic that the course has a question on, in teaching order."""
    counts = Counter(Question.objects.of_course(course).exclude(topic="").values_list("topic", flat=True))
    openings: dict[str, Opening] = {each.topic: each.opens or "closed" for each in course.syllabus.all()}
    closed = set(closed_topics(course))
    return [
        Topic(path, counts[path], openings.get(path, "open"), is_open=path not in closed)
        for path in sorted(counts, key=teaching_order)
    ]


def upcoming_topics(course: Course) -> list[Topic]:
    """The soonest first."""
    waiting = [topic for topic in syllabus_of(course) if topic.opens and not topic.is_open]
    return sorted(waiting, key=lambda topic: topic.opening)


@transaction.atomic
def set_openings(course: Course, openings: Mapping[str, Opening]) -> None:
    """By topic. Any other stays as it is."""
    course.lock()
    course.syllabus.filter(topic__in=openings).delete()
    for topic, opening in openings.items():
        if opening != "open":
            course.syllabus.create(topic=topic, opens=None if opening == "closed" else opening)


def spread(topics: Sequence[str], first: date, last: date) -> dict[str, Opening]:
    """Shares the topics out, in their order, among the weeks from `first` to `last`."""
    weeks = (last - first).days // 7 + 1
    return {
        topic: first + timedelta(weeks=place * weeks // len(topics)) for place, topic in enumerate(topics)
    }
