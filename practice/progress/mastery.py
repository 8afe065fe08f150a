"""Estimates the share of the marks that a student would earn on each question: Gaussian-process regression.

An expected score is the sum of four effects: the student's level, and how the area, the topic and the
question differ from it. Each drifts, with time and with practice, so that older work says less.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from practice.progress.history import FirstTry
from questions.topics import area_of

Array = NDArray[np.float64]

PRIOR_SCORE = 0.5
EFFECT_SIZES = (0.2, 0.12, 0.1, 0.12)  # standard deviations, in the order above
DRIFT_DAYS = 150  # after either of these, an effect keeps a correlation of 1/e with what it was
DRIFT_QUESTIONS = 400
LEAST_NOISE = 0.05  # so that a few equal scores do not pass for certainty

# Older tries add little, and the cost of the fit is cubic in their number.
KEPT_PER_PART = 4
KEPT_IN_ALL = 300


class Topical(Protocol):
    """A question, or a first try at one."""

    @property
    def slug(self) -> Any: ...
    @property
    def topic(self) -> Any: ...


@dataclass(frozen=True)
class ExpectedScore:
    score: float
    error: float  # its standard deviation


class Mastery:
    def __init__(self, tries: Sequence[FirstTry], now: datetime) -> None:
        self.evidence = [first_try for first_try in tries if first_try.is_fresh]
        kept = _latest(self.evidence)
        self._kept = list(kept.values())
        ages = np.array(
            [
                (now - each.at).total_seconds() / 86_400 / DRIFT_DAYS + since / DRIFT_QUESTIONS
                for since, each in kept.items()
            ]
        )
        scores = np.array([first_try.score for first_try in self._kept])
        shares = np.array([first_try.share for first_try in self._kept])
        self._freshness = np.exp(-ages.clip(0))

        # A score of mean p varies by p(1 - p) if it is all or nothing, and by less with partial credit.
        weights = [2, *(self._freshness * shares)]
        level = np.average([PRIOR_SCORE, *scores], weights=weights)
        partial = np.average([0, *(scores * (1 - scores))], weights=weights)
        self._all_or_nothing = float(1 - partial / (level * (1 - level)))
        noise = self.noise_at(float(level)) / shares  # one part of four has a quarter of the say

        drift = np.exp(-abs(ages[:, None] - ages))
        self._precision = np.linalg.inv(_likeness(self._kept, self._kept) * drift + np.diag(noise))
        self._pull = self._precision @ (scores - PRIOR_SCORE)

    def of_each(self, questions: Sequence[Topical]) -> list[ExpectedScore]:
        links = self._links(questions)
        variances = sum(np.square(EFFECT_SIZES)) - ((links @ self._precision) * links).sum(axis=1)
        scores = (PRIOR_SCORE + links @ self._pull).clip(0, 1)
        return list(map(ExpectedScore, scores.tolist(), np.sqrt(variances).tolist()))

    def of_all(self, questions: Sequence[Topical], weights: Sequence[float] | None = None) -> ExpectedScore:
        """The expected weighted mean score. Errors in related questions go together, and do not cancel."""
        shares = np.ones(len(questions)) if weights is None else np.array(weights, dtype=float)
        shares /= shares.sum()
        links = self._links(questions)
        link = shares @ links
        prior = sum(
            size**2 * np.square(np.bincount(np.unique(names, return_inverse=True)[1], shares)).sum()
            for size, names in zip(EFFECT_SIZES, _groups(questions), strict=True)
        )
        score = shares @ (PRIOR_SCORE + links @ self._pull).clip(0, 1)
        return ExpectedScore(float(score), float(np.sqrt(prior - link @ self._precision @ link)))

    def noise_at(self, expected: float) -> float:
        """The variance of one score that the effects of its area, topic and question do not explain."""
        explained = sum(size**2 for size in EFFECT_SIZES[1:])
        return max(LEAST_NOISE, expected * (1 - expected) * self._all_or_nothing - explained)

    def _links(self, questions: Sequence[Topical]) -> Array:
        """The covariance of each question's expected score today with each past try."""
        links: Array = _likeness(questions, self._kept) * self._freshness
        return links


def _latest(tries: Sequence[FirstTry]) -> dict[int, FirstTry]:
    """The tries that the fit keeps, each under the number of questions answered since."""
    kept: dict[int, FirstTry] = {}
    times: Counter[tuple[str, str]] = Counter()
    for since, first_try in enumerate(reversed(tries)):
        parts = [(first_try.slug, part) for part in first_try.scores]
        times.update(parts)
        if len(kept) < KEPT_IN_ALL and any(times[part] <= KEPT_PER_PART for part in parts):
            kept[since] = first_try
    return kept


def _likeness(these: Sequence[Topical], those: Sequence[Topical]) -> Array:
    """The variance of the effects that each pair of questions has in common."""
    shared = [
        size**2 * (mine[:, None] == theirs)
        for size, mine, theirs in zip(EFFECT_SIZES, _groups(these), _groups(those), strict=True)
    ]
    return np.asarray(sum(shared))


def _groups(questions: Sequence[Topical]) -> NDArray[np.int64]:
    """For each effect, a number that is equal for the questions that share it."""
    names = [("", area_of(each.topic), each.topic, each.slug) for each in questions]
    return np.array([list(map(hash, row)) for row in names], dtype=np.int64).reshape(-1, len(EFFECT_SIZES)).T
