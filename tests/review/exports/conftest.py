from decimal import Decimal

import pytest

from tests.support.bank import QUESTIONS, add_question


@pytest.fixture
def quiz(course):
    """An exam with no questions behind it, for tests of totals alone."""
    return course.exams.create(slug="totals", source="title: Quiz\nsections: [{questions: [a], points: 30}]")


@pytest.fixture
def sat(quiz):
    """Records an attempt with these totals, and one answer so that it is not empty."""
    variant = add_question("parabola", QUESTIONS["parabola"]).variants.first()

    def record(student, earned, **fields):
        defaults = {"purpose": "exam", "state": "graded", "points": 30}
        earned = None if earned is None else Decimal(earned)
        attempt = student.attempts.create(exam=quiz, earned=earned, **defaults | fields)
        item = attempt.items.create(position=1, variant=variant, points=30)
        item.answers.create(part="slope", revision=1, text="w")
        return attempt

    return record
