from decimal import Decimal

import pytest


@pytest.fixture
def quiz(course):
    """An exam with no questions behind it, for tests of totals alone."""
    return course.exams.create(slug="totals", source="title: Quiz\nsections: [{questions: [a], points: 30}]")


@pytest.fixture
def sat(quiz):
    def record(student, earned, **fields):
        defaults = {"purpose": "exam", "state": "graded", "points": 30}
        earned = None if earned is None else Decimal(earned)
        return student.attempts.create(exam=quiz, earned=earned, **defaults | fields)

    return record
