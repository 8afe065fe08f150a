"""Forecasts the score on an exam, as a range."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from statistics import fmean, pvariance

import numpy as np

from exams.definition.spec import Spec
from practice.progress.mastery import Mastery, Topical

COVERAGE = 0.8
FEWEST_QUESTIONS = 8
LARGEST_ERROR = 0.14  # in the expected score. Beyond it, the range would mostly repeat the prior.
ROUNDED_TO = 5


@dataclass(frozen=True)
class Forecast:
    """In percent of the exam's points."""

    low: int
    high: int

    @property
    def width(self) -> int:
        return self.high - self.low


def forecast(spec: Spec, bank: Sequence[Topical], mastery: Mastery) -> Forecast | None:
    """None if it is too early to tell."""
    pools = [[each for each in bank if section.offers(each.slug, each.topic)] for section in spec.sections]
    answered = fsum(first_try.share for first_try in mastery.evidence)
    if answered < FEWEST_QUESTIONS or not all(pools):
        return None
    expected_points: Counter[Topical] = Counter()
    luck = 0.0  # the variance that would remain if the student's level were known
    for section, pool in zip(spec.sections, pools, strict=True):
        expected_points.update(dict.fromkeys(pool, section.pick * section.points / len(pool)))
        estimates = mastery.of_each(pool)
        spread = pvariance([each.score for each in estimates]) + fmean(each.error**2 for each in estimates)
        mean = mastery.of_all(pool)
        # Which questions are drawn matters less, the more of the pool is on the paper.
        draw = (spread - mean.error**2) * max(len(pool) - section.pick, 0) / max(len(pool) - 1, 1)
        luck += section.pick * (section.points / spec.points) ** 2 * (mastery.noise_at(mean.score) + draw)

    expected = mastery.of_all(list(expected_points), list(expected_points.values()))
    tried = {first_try.topic for first_try in mastery.evidence}
    points_tried = sum(points for question, points in expected_points.items() if question.topic in tried)
    if expected.error > LARGEST_ERROR or points_tried < spec.points / 2:
        return None
    return Forecast(*_central_range(expected.score, expected.error**2 + luck))


def _central_range(mean: float, variance: float) -> list[int]:
    """The likely range of a beta distribution with these moments, so it lies between no marks and full."""
    mean = min(max(mean, 0.03), 0.97)
    strength = max(mean * (1 - mean) / variance - 1, 0.5)
    scores = np.random.default_rng(0).beta(mean * strength, (1 - mean) * strength, 4000)
    ends = np.quantile(scores, [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2])
    return [ROUNDED_TO * round(100 * end / ROUNDED_TO) for end in ends]
