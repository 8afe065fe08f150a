import math
from collections.abc import Sequence
from statistics import correlation

from review.results.report import FEWEST_ANSWERS, FEWEST_TO_CORRELATE, Group, Interval

Z_95 = 1.96


def share(total: float, count: int, z: float = Z_95) -> Interval:
    """Wilson's interval. For partial credit it is on the wide side, as 0s and 1s vary the most."""
    mean, padding = total / count, z**2 / count
    centre = (mean + padding / 2) / (1 + padding)
    spread = z * math.sqrt(max(mean * (1 - mean), 0) / count + padding / (4 * count)) / (1 + padding)
    return Interval(mean, max(centre - spread, 0), min(centre + spread, 1))


def group(label: str, scores: Sequence[float]) -> Group:
    return Group(
        label, len(scores), share(sum(scores), len(scores)) if len(scores) >= FEWEST_ANSWERS else None
    )


def correlate(xs: Sequence[float], ys: Sequence[float]) -> Interval | None:
    """Pearson's correlation with Fisher's interval. None from too few pairs, or if a side never varies."""
    if len(xs) < FEWEST_TO_CORRELATE or any(max(side) - min(side) < 1e-9 for side in (xs, ys)):
        return None
    r = correlation(xs, ys)
    centre, spread = math.atanh(max(-0.9999, min(r, 0.9999))), Z_95 / math.sqrt(len(xs) - 3)
    return Interval(r, min(r, math.tanh(centre - spread)), max(r, math.tanh(centre + spread)))
