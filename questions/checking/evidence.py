"""What `verify` found for one part of one variant, set beside the key."""

from collections.abc import Sequence
from dataclasses import dataclass, field

LIMIT = 5  # standard errors
NEARLY_ZERO = 1e-6


@dataclass(frozen=True)
class Evidence:
    """A key and what `verify` found, each as a flat list of numbers, whatever the kind of answer."""

    part: str
    line: int
    key: list[float]
    found: list[float]
    standard_errors: list[float]  # zero where the value was computed and not estimated
    precision: float  # the relative error allowed in a computed value
    mistakes: dict[str, list[float]]
    points: list[str] = field(default_factory=list)  # the variables' values at which a formula was tried

    def agrees_with(self, claim: Sequence[float], limit: float = LIMIT) -> bool:
        return len(claim) == len(self.found) and all(
            abs(found - claimed) <= max(limit * error, self.precision * abs(claimed) or NEARLY_ZERO)
            for claimed, found, error in zip(claim, self.found, self.standard_errors, strict=True)
        )

    def scores(self, claim: Sequence[float]) -> dict[int, float]:
        """By how many standard errors each estimated entry exceeds the claim."""
        return {
            index: (found - claimed) / error
            for index, (claimed, found, error) in enumerate(
                zip(claim, self.found, self.standard_errors, strict=False)
            )
            if error > self.precision * abs(claimed) / LIMIT
        }
