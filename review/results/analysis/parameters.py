"""Whether some values of a parameter make a part harder than others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from django.utils.text import Truncator

from questions.format.parameters import as_fraction
from review.results.analysis.uncertainty import group, share
from review.results.report import FEWEST_ANSWERS, ParameterReport
from review.results.responses import Response

MOST_GROUPS = 8
WARY_Z = 2.58  # an exam has hundreds of pairs of groups, so intervals of 95% would often part by luck

ScoresByValue = dict[str, list[float]]  # by the label of a value


def results_by_parameter(responses: Sequence[Response]) -> Iterator[ParameterReport]:
    names = dict.fromkeys(name for each in responses for name in each.content.parameters)
    for name in names:
        scores: ScoresByValue = defaultdict(list)
        numbers: dict[str, Fraction | None] = {}
        for each in responses:
            if (value := each.content.parameters.get(name)) is not None:
                scores[_label(value)].append(each.score)
                numbers[_label(value)] = as_fraction(value)
        if None not in numbers.values():
            scores = _in_ranges({label: scores[label] for label in sorted(scores, key=Fraction)})
        enough = [each for each in scores.values() if len(each) >= FEWEST_ANSWERS]
        if len(enough) >= 2:
            groups = [group(Truncator(label).chars(40), each) for label, each in scores.items()]
            wary = [share(sum(each), len(each), WARY_Z) for each in enough]
            yield ParameterReport(name, groups, matters=min(e.high for e in wary) < max(e.low for e in wary))


def _label(value: Any) -> str:
    if isinstance(value, dict | list):
        return ", ".join(map(_label, value.values() if isinstance(value, dict) else value))
    return str(value)


def _in_ranges(scores: ScoresByValue) -> ScoresByValue:
    """Joins neighbouring values until each range has enough answers, and there are few enough to read."""
    wanted: float = FEWEST_ANSWERS
    if len(scores) > MOST_GROUPS:
        wanted = max(wanted, sum(map(len, scores.values())) / MOST_GROUPS)
    runs: list[list[str]] = [[]]
    for label in scores:
        runs[-1].append(label)
        if sum(len(scores[each]) for each in runs[-1]) >= wanted:
            runs.append([])
    leftover = runs.pop()
    if not runs:
        return {}
    runs[-1] += leftover
    ranges = {}
    for run in runs:
        label = run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}"
        ranges[label] = [score for each in run for score in scores[each]]
    return ranges
