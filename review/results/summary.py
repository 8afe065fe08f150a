"""How a class, or a section of it, did at an exam."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from statistics import median

from exams.definition.spec import ScoreRule
from review.results.students import StudentScore
from review.results.table import in_natural_order

BAND = 10  # percentage points


@dataclass(frozen=True)
class Band:
    """How many first scores, and how many later ones, lie in a range."""

    start: int
    first: int
    later: int

    @property
    def label(self) -> str:
        end = self.start + BAND
        if end == 100:
            return f"{self.start}% and over"
        return f"{self.start}% to under {end}%"


class Summary:
    """Sets first scores beside those that count, in percent. If the first count, beside the best."""

    def __init__(self, rows: Sequence[StudentScore], rule: ScoreRule) -> None:
        self.later_rule = ScoreRule.BEST if rule == ScoreRule.FIRST else rule
        self.first = _percents(rows, ScoreRule.FIRST)
        self.later = _percents(rows, self.later_rule)
        self.students = len(rows)
        self.graded = sum(row.has_score for row in rows)
        self.not_started = sum(not row.has_started for row in rows)
        self.provisional = sum(any(result.unconfirmed for result in row.score.results) for row in rows)

    @property
    def under_way(self) -> int:
        return self.students - self.not_started - self.graded

    @property
    def median_first(self) -> Decimal | None:
        return median(self.first) if self.first else None

    @property
    def median_later(self) -> Decimal | None:
        return median(self.later) if self.later else None

    @property
    def bands(self) -> list[Band]:
        first = Counter(map(_band_of, self.first))
        later = Counter(map(_band_of, self.later))
        return [Band(start, first[start], later[start]) for start in range(0, 100, BAND)]

    @property
    def tallest(self) -> int:
        return max(max(band.first, band.later) for band in self.bands)


def summaries_by_section(rows: Sequence[StudentScore], rule: ScoreRule) -> list[tuple[str, Summary]]:
    sections = defaultdict(list)
    for row in rows:
        sections[row.student.section].append(row)
    return [(name, Summary(sections[name], rule)) for name in sorted(sections, key=in_natural_order)]


def _percents(rows: Sequence[StudentScore], rule: ScoreRule) -> list[Decimal]:
    return [result.percent for row in rows if (result := row.result_by(rule))]


def _band_of(percent: Decimal) -> int:
    return min(int(percent // BAND) * BAND, 100 - BAND)
