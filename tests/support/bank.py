"""A small bank with every sort of input, and ways to sit it."""

import json
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from pathlib import Path

from django.utils import timezone

from courses.models import Enrolment
from exams.grades.marking import grade_attempt
from exams.models import Attempt
from exams.sitting.answers import save_answer
from exams.sitting.attempts import close_attempt
from questions.pools import store_variants
from questions.sandbox.jobs import DrawMany
from questions.sandbox.runner import run
from questions.versions import publish

QUESTIONS = {path.stem: path.read_text() for path in (Path(__file__).parent / "questions").glob("*.md")}
QUIZ = """\
title: Quiz
minutes: 10
sections:
  - questions: [two-suppliers, parabola, overfitting]
    points: 12
formula_sheet: $P(A, B) = P(A) P(B \\mid A)$
"""


@cache
def drawn_from(source, count):
    return run(DrawMany(source, count), trusted=True)


def add_question(slug, source, course=None, variants=4):
    """Publishes a version whose pool is complete. Each text is drawn once for the whole run."""
    version = publish(course, slug, source, trusted=True)
    store_variants(version, drawn_from(source, variants), exhausted=True)
    version.refresh_from_db()
    return version


@contextmanager
def tampering_with(variant):
    """Gives its content as plain data, and stores what is done to that."""
    data = json.loads(variant.data)
    yield data
    variant.data = json.dumps(data)
    variant.save()


def spoil_first_key(variant):
    with tampering_with(variant) as data:
        data["parts"][0]["key"]["reference"] = "1/"


def item_with(attempt, part):
    return next(item for item in attempt.items.all() if part in [p.name for p in item.variant.content.parts])


def keys_of(attempt):
    return {
        name: key.reference for item in attempt.items.all() for name, key in item.variant.content.keys.items()
    }


def answer(attempt, **texts):
    for part, text in texts.items():
        item = item_with(attempt, part)
        save_answer(item, part, text, replaces=item.answers.filter(part=part).count())


def sit(attempt, **texts):
    """Answers, submits and grades."""
    answer(attempt, **texts)
    close_attempt(attempt.pk)
    grade_attempt(attempt.pk)
    attempt.refresh_from_db()
    return attempt


def set_deadline(attempt, seconds_from_now):
    Attempt.objects.filter(pk=attempt.pk).update(
        deadline=timezone.now() + timedelta(seconds=seconds_from_now)
    )
    attempt.refresh_from_db()


def add_waiting_attempts(students):
    Attempt.objects.bulk_create(
        Attempt(enrolment=each, state="waiting", closed_at=timezone.now(), points=1) for each in students
    )


def classmates(student, count):
    return Enrolment.objects.bulk_create(Enrolment(course=student.course) for _ in range(count))
