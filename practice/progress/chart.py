"""Places exam scores on the home page's plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP

from exams.grades.scores import percent_of
from exams.models import Attempt

MOST_POINTS = 20


@dataclass(frozen=True)
class ChartPoint:
    attempt: Attempt
    percent: int
    x: float  # in percent of the plot's width
    previous: "ChartPoint | None"

    @property
    def y(self) -> int:
        return 100 - self.percent


def plot_scores(attempts: Sequence[Attempt]) -> list[ChartPoint]:
    """Evenly spaced, in order."""
    scored = [(attempt, percent) for attempt in attempts if (percent := percent_of(attempt)) is not None]
    points: list[ChartPoint] = []
    for place, (attempt, percent) in enumerate(scored):
        x = round(100 * (place + 0.5) / len(scored), 1)
        previous = points[-1] if points else None
        points.append(ChartPoint(attempt, int(percent.to_integral_value(ROUND_HALF_UP)), x, previous))
    return points
