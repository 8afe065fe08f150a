"""Tells a real slip from a coincidence. Among a million expressions, some fit a few answers by luck."""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from review.results.mining.enumeration import Values

DECOYS = 10


@dataclass(frozen=True)
class WrongNumbers:
    values: Values
    tolerance: float  # relative

    def matched_by(self, predictions: Values) -> NDArray[np.bool_]:
        """Takes and gives a row for each answer and a column for each expression."""
        return (predictions >= self._lows[:, None]) & (predictions <= self._highs[:, None])

    def log_chance(self, prediction: Values) -> float:
        """The log of the chance that luck would fit an expression so well, by the warier of two tests."""
        hits = int(self.matched_by(prediction[:, None]).sum())
        return max(self._by_nearness(prediction, hits), self._by_popularity(prediction, hits))

    def _by_nearness(self, prediction: Values, hits: int) -> float:
        """Wrong answers crowd round the key. A real slip hits them far more often than it just misses."""
        distance = np.abs(prediction - self.values)
        step = np.maximum(2 * self._margins, self._last_digits)  # from one decoy to the next
        steps_away = np.rint(distance / step)
        on_a_decoy = np.abs(distance - steps_away * step) <= self._margins
        near_misses = int((on_a_decoy & (steps_away >= 1) & (steps_away <= DECOYS / 2)).sum())
        return _log_binomial_tail(hits, hits + near_misses, 1 / (DECOYS + 1))

    def _by_popularity(self, prediction: Values, hits: int) -> float:
        """Some numbers are common guesses. A real slip fits a student's own answer, and not everyone's."""
        defined = prediction[np.isfinite(prediction)]
        share = self.matched_by(defined[None, :]).sum() / len(self.values) ** 2
        return _log_binomial_tail(hits, len(self.values), float(share))

    @cached_property
    def _last_digits(self) -> Values:
        """What a unit in the last digit of each answer is worth."""
        places = [min(0, int(Decimal(f"{value:.6g}").as_tuple().exponent)) for value in self.values]
        return np.array([10.0**place for place in places], np.float32)

    @cached_property
    def _margins(self) -> Values:
        """The more digits an answer has, the closer a fit must be."""
        widest = np.abs(self.values) * np.float32(self.tolerance)
        return np.array(np.clip(0.6 * self._last_digits, widest / 5, widest), np.float32)

    @cached_property
    def _lows(self) -> Values:
        return self.values - self._margins

    @cached_property
    def _highs(self) -> Values:
        return self.values + self._margins


def _log_binomial_tail(successes: int, trials: int, chance: float) -> float:
    if not successes or not 0 < chance < 1:
        return 0.0
    terms = [
        math.log(math.comb(trials, k)) + k * math.log(chance) + (trials - k) * math.log1p(-chance)
        for k in range(successes, trials + 1)
    ]
    return float(np.logaddexp.reduce(terms))
