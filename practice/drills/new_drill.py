"""Begins a drill, and chooses its question."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction

from courses.models import Enrolment
from exams.definition.spec import Section
from exams.models import AssignedQuestion, Attempt
from exams.sitting.attempts import create_attempt, limit_starts
from exams.sitting.paper import lay_out
from practice.availability import open_questions
from practice.models import Drill
from practice.progress.history import QUESTION
from practice.progress.overview import Overview
from questions.models import Question

MOST_DRILLS = 600  # in an hour


class NothingToPractise(Exception):
    """None of the questions that were asked for is open to this student."""


def start_drill(
    enrolment: Enrolment, wanted: Sequence[str] = (), topic: str = "", *, is_set: bool = False
) -> Drill:
    """Starts a drill on the first open question of `wanted`, or else on the topic's most useful one."""
    limit_starts(enrolment.attempts.filter(purpose=Attempt.Purpose.DRILL), "drills", MOST_DRILLS)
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
        drill = deal_drill(enrolment, first)
        drill.topic, drill.upcoming = topic, [each.slug for each in rest]
        drill.is_in_set = is_set or bool(rest)
        drill.save()
    return drill


@transaction.atomic
def deal_drill(
    enrolment: Enrolment,
    question: Question,
    assigned: AssignedQuestion | None = None,
    started_at: datetime | None = None,
) -> Drill:
    section = Section(title="", questions=(), topics=(), pick=1, points=assigned.points if assigned else 1)
    attempt = create_attempt(
        enrolment,
        [(section, question)],
        title=question.title,
        purpose=Attempt.Purpose.DRILL,
        deadline=None,
        started_at=started_at,
        assigned=assigned,
    )
    return Drill.objects.create(attempt=attempt)


def missed_questions(attempt: Attempt) -> list[str]:
    """Ids of the questions on which points were lost, in the paper's order."""
    missed = [question.item.pk for question in lay_out(attempt) if question.is_missed]
    return list(attempt.items.filter(pk__in=missed).values_list(f"{QUESTION}__slug", flat=True))
