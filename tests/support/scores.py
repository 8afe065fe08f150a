"""An exam of three points, and time that passes for the worker that sends its scores."""

from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from campus.scores.turns import claim_turns, take_turn
from exams.definition.edits import save_exam
from exams.grades.adjustments import adjust

SQUARES = "title: Squares\nsections: [{questions: square, points: 3}]\n"


class Clock:
    """Ahead of the real one by as much as a test has waited."""

    def __init__(self, monkeypatch):
        self.ahead, real = timedelta(0), timezone.now
        monkeypatch.setattr(timezone, "now", lambda: real() + self.ahead)

    def run(self, **wait):
        """Does what the sweep and the worker would, after that long."""
        self.ahead += timedelta(**wait or {"seconds": 3})
        while turns := claim_turns():
            for turn in turns:
                take_turn(*turn)


def give_a_point(attempt, name, author):
    item = attempt.items.get()
    return adjust(item, item.variant.content.part(name), Decimal(1), "Agreed.", author.user)


def points_taken(lms):
    return [each["scoreGiven"] for each in lms.taken]


def on_scores(reply):
    return lambda request: reply if request.service == "scores" else None


def edit(exam, settings):
    exam.refresh_from_db()
    save_exam(exam, SQUARES + settings, exam.revision)
