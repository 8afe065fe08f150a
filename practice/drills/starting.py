"""Begins a drill, and chooses its question."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from courses.compiled import compiled_once
from courses.models import Enrolment
from exams.attempts import create_attempt
from exams.models import Attempt, Grade, Item
from exams.spec import Section
from practice.availability import open_questions
from practice.models import Drill
from practice.progress.history import QUESTION
from practice.progress.overview import Overview

ONE_QUESTION = Section(title="", questions=(), topics=(), pick=1, points=1)


class NothingToPractise(Exception):
    """None of the questions that were asked for is open to this student."""


def start_drill(enrolment: Enrolment, wanted: Sequence[str] = (), topic: str = "") -> Drill:
    """On the first of the `wanted` ids that is open; with none, on the most useful question of the topic."""
    if wanted:
        offered = {question.slug: question for question in open_questions(enrolment).filter(slug__in=wanted)}
        questions = [offered[slug] for slug in dict.fromkeys(wanted) if slug in offered]
    else:
        advice = Overview(enrolment).advice(topic)
        questions = [advice.question] if advice else []
    if not questions:
        raise NothingToPractise
    first, *rest = questions
    with transaction.atomic():
        attempt = create_attempt(
            enrolment,
            [(ONE_QUESTION, first)],
            title=first.title,
            purpose=Attempt.Purpose.DRILL,
            deadline=None,
        )
        return Drill.objects.create(attempt=attempt, topic=topic, upcoming=[each.slug for each in rest])


@compiled_once
def missed_questions(attempt_id: UUID) -> QuerySet[Item, str]:
    """Ids of the questions on which points were lost, in the paper's order."""
    lost = Grade.objects.filter(item__attempt=attempt_id, is_current=True, score__lt=1)
    items = Item.objects.filter(pk__in=lost.exclude(verdict__in=Grade.SAYS_NOTHING).values("item"))
    return items.values_list(f"{QUESTION}__slug", flat=True)
