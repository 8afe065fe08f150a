"""How hard a part is, and whether it is the strong students who get it right."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from uuid import UUID

from review.results.analysis.uncertainty import correlate, group, share
from review.results.report import FEWEST_ANSWERS, Concern, Group, Interval, Quality
from review.results.responses import Response

THIRDS = ("Weakest third", "Middle third", "Strongest third")

Papers = Mapping[UUID, Sequence[Response]]  # each attempt's responses


def quality_of(responses: Sequence[Response], papers: Papers) -> Quality:
    mean = share(sum(each.score for each in responses), len(responses))
    pairs = [(rest, each.score) for each in responses if (rest := _strength(each, papers)) is not None]
    discrimination = correlate([rest for rest, _ in pairs], [score for _, score in pairs])
    thirds = _thirds(pairs)
    return Quality(mean, discrimination, thirds, _concern(discrimination, thirds))


def _strength(response: Response, papers: Papers) -> float | None:
    """The student's mean score on the other questions, since the parts of one stand or fall together."""
    paper = papers[response.attempt]
    rest = [each.score for each in paper if each.position != response.position]
    rest = rest or [each.score for each in paper if each is not response]
    return fmean(rest) if rest else None


def _thirds(pairs: Sequence[tuple[float, float]]) -> tuple[Group, ...]:
    size = len(pairs) // 3
    if size < FEWEST_ANSWERS:
        return ()
    scores = [score for _, score in sorted(pairs, key=lambda pair: pair[0])]
    return tuple(map(group, THIRDS, (scores[:size], scores[size:-size], scores[-size:])))


def _concern(discrimination: Interval | None, thirds: Sequence[Group]) -> Concern | None:
    """A wrong key shows in one of two ways: the strong do worse than the weak, or nearly everyone fails."""
    if discrimination and discrimination.high < 0:
        return "reversed"
    best = thirds[-1].mean if thirds else None
    if best and best.high < 0.5:
        return "missed by the best"
    return None
