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

LENGTHS = (15, 30, 45, 60, 90)  # minutes
MINUTES_A_QUESTION = 6
SECTION = Section(title="", questions=(), topics=(), pick=1, points=12)
SAME_TOPIC_PENALTY = 0.1  # in expected score, for each question of the topic that is on the paper already


class MidtermInProgress(Exception):
    """The student has another that is still open."""


def make_midterm(enrolment: Enrolment, minutes: int) -> Attempt:
    """Starts a personal midterm. Raises `MidtermInProgress` if another is open."""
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
        questions = _weakest(list(open_questions(enrolment)), mastery, minutes // MINUTES_A_QUESTION)
        if not questions:
            raise NothingToPractise
        return create_attempt(
            enrolment,
            [(SECTION, question) for question in sorted(questions, key=lambda question: question.topic)],
            title="Your weak topics",
            purpose=Attempt.Purpose.PERSONAL,
            deadline=now + timedelta(minutes=minutes),
            started_at=now,
        )


def _weakest(bank: Sequence[Question], mastery: Mastery, count: int) -> list[Question]:
    # A little noise, so that ties and near ties give a different paper each time.
    scores = {
        q: each.score + random.gauss(0, 0.02) for q, each in zip(bank, mastery.of_each(bank), strict=True)
    }
    chosen: list[Question] = []
    taken: Counter[str] = Counter()
    while scores and len(chosen) < count:
        question = min(scores, key=lambda each: scores[each] + SAME_TOPIC_PENALTY * taken[each.topic])
        del scores[question]
        chosen.append(question)
        taken[question.topic] += 1
    return chosen
