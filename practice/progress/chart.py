"""Places exam scores on the home page's plot."""

from collections.abc import Sequence
from dataclasses import dataclass

from exams.models import Attempt

MOST_POINTS = 20


@dataclass(frozen=True)
class Point:
    attempt: Attempt
    percent: int
    x: float  # in percent of the plot's width
    previous: "Point | None"

    @property
    def y(self) -> int:
        return 100 - self.percent


def plot_scores(attempts: Sequence[Attempt]) -> list[Point]:
    """Evenly spaced, in order. Written answers are left out of a score until staff confirm them."""
    marked = [attempt for attempt in attempts if attempt.points > attempt.unconfirmed]
    points: list[Point] = []
    for place, attempt in enumerate(marked):
        percent = round(100 * (attempt.earned or 0) / (attempt.points - attempt.unconfirmed))
        x = round(100 * (place + 0.5) / len(marked), 1)
        points.append(Point(attempt, percent, x, points[-1] if points else None))
    return points
