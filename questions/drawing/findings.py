"""What `verify` may return for a part, besides a plain value."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Estimate:
    mean: NDArray[np.float64]
    standard_error: NDArray[np.float64]


@dataclass(frozen=True)
class At:
    found: Any
    point: dict[str, Any]


def estimate(samples: ArrayLike) -> Estimate:
    """The mean of independent samples, taken along the first axis."""
    array = np.asarray(samples)
    if array.ndim == 0 or len(array) < 30:
        raise ValueError("estimate() needs at least 30 samples")
    error = array.std(axis=0, ddof=1) / np.sqrt(len(array))
    if array.dtype == bool:  # never having seen an event does not prove it impossible
        error = np.maximum(error, 2 / len(array))
    return Estimate(np.asarray(array.mean(axis=0)), np.asarray(error))


def at(found: Any, **point: Any) -> At:
    """The value of a formula at one point."""
    return At(found, point)
