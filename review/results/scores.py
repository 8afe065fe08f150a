"""How a class, or a section of it, did at an exam."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from review.results.standings import Result, Standing
from review.results.table import in_natural_order

BAND = 10  # percentage points


@dataclass(frozen=True)
class Band:
    start: int
    first: int
    best: int

    @property
    def label(self) -> str:
        return (
            f"{self.start}% and over"
            if self.start + BAND == 100
            else f"{self.start}% to under {self.start + BAND}%"
        )


class Scores:
    """The first and the best score of each student, in percent."""

    def __init__(self, standings: Sequence[Standing]) -> None:
        self.students = len(standings)
        self.not_started = sum(not each.results for each in standings)
        self.first = _percents(each.first for each in standings if each.results)
        self.best = _percents(each.best for each in standings if each.results)
        self.provisional = sum(any(result.is_provisional for result in each.results) for each in standings)

    @property
    def graded(self) -> int:
        return len(self.best)

    @property
    def under_way(self) -> int:
        return self.students - self.not_started - self.graded

    @property
    def median_first(self) -> float | None:
        return median(self.first) if self.first else None

    @property
    def median_best(self) -> float | None:
        return median(self.best) if self.best else None

    @property
    def bands(self) -> list[Band]:
        first, best = (Counter(map(_band_of, percents)) for percents in (self.first, self.best))
        return [Band(start, first[start], best[start]) for start in range(0, 100, BAND)]

    @property
    def tallest(self) -> int:
        return max(max(band.first, band.best) for band in self.bands)


def scores_by_section(standings: Sequence[Standing]) -> list[tuple[str, Scores]]:
    sections = defaultdict(list)
    for standing in standings:
        sections[standing.student.section].append(standing)
    return [(name, Scores(sections[name])) for name in sorted(sections, key=in_natural_order)]


def _percents(results: Iterable[Result | None]) -> list[float]:
    return [result.percent for result in results if result and result.percent is not None]


def _band_of(percent: float) -> int:
    return min(int(percent // BAND) * BAND, 100 - BAND)
