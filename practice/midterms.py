"""Makes a timed exam from a student's weak topics."""

import random
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from courses.models import Enrolment
from exams.definition.spec import Section
from exams.models import Attempt
from exams.sitting.attempts import MOST_STARTS, close_if_expired, create_attempt, limit_starts
from practice.availability import open_questions
from practice.drills.new_drill import NothingToPractise
from practice.progress.history import first_tries
from practice.progress.mastery import Mastery
from questions.models import Question
from questions.topics import teaching_order

LENGTHS = (15, 30, 45, 60, 90)  # minutes
SAME_TOPIC_PENALTY = 0.1  # in expected score, for each question of the topic that is on the paper already


class MidtermInProgress(Exception):
    """The student has another that is still open."""


class TooShort(Exception):
    """Each open question takes longer than the whole midterm."""


def make_midterm(enrolment: Enrolment, minutes: int) -> Attempt:
    """Starts a personal midterm. Raises `MidtermInProgress`, `NothingToPractise` or `TooShort`."""
    mastery = Mastery(first_tries(enrolment), timezone.now())
    with transaction.atomic():
        enrolment.lock()
        now = timezone.now()
        attempt = enrolment.attempts.filter(
            purpose=Attempt.Purpose.PERSONAL, state=Attempt.State.OPEN
        ).first()
        if attempt and close_if_expired(attempt).is_open:
            raise MidtermInProgress
        limit_starts(enrolment.attempts.filter(purpose=Attempt.Purpose.PERSONAL), "midterms", MOST_STARTS)
        bank = list(open_questions(enrolment))
        if not bank:
            raise NothingToPractise
        questions = _weakest(bank, mastery, minutes)
        if not questions:
            raise TooShort
        questions.sort(key=lambda question: teaching_order(question.topic))
        return create_attempt(
            enrolment,
            [(_section_for(question), question) for question in questions],
            title="Your weak topics",
            purpose=Attempt.Purpose.PERSONAL,
            deadline=now + timedelta(minutes=minutes + enrolment.extra_minutes_on(minutes)),
            started_at=now,
        )


def _section_for(question: Question) -> Section:
    """A point for each minute of work."""
    return Section(title="", questions=(), topics=(), pick=1, points=question.minutes)


def _weakest(bank: Sequence[Question], mastery: Mastery, minutes: int) -> list[Question]:
    """As many as fit in the time."""
    # A little noise, so that ties and near ties give a different paper each time.
    scores = {
        q: each.score + random.gauss(0, 0.02) for q, each in zip(bank, mastery.of_each(bank), strict=True)
    }
    chosen: list[Question] = []
    taken: Counter[str] = Counter()
    while fitting := [question for question in scores if question.minutes <= minutes]:
        question = min(fitting, key=lambda each: scores[each] + SAME_TOPIC_PENALTY * taken[each.topic])
        del scores[question]
        chosen.append(question)
        minutes -= question.minutes
        taken[question.topic] += 1
    return chosen
