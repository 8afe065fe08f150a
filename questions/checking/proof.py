"""Tests a pool's keys for bias against `verify`, and that `verify` would notice a wrong key."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import copysign, sqrt

from questions.checking.evidence import LIMIT, Evidence
from questions.format.problem import Problem

ClaimedKey = tuple[Evidence, Sequence[float]]


def biased_keys(evidence: Iterable[Evidence]) -> Iterator[Problem]:
    """Finds keys whose errors are too small to see in one variant, but all to the same side."""
    for part, found in _by_part(evidence).items():
        if _shows_bias([(each, each.key) for each in found]):
            yield Problem(
                found[0].line,
                f"`verify` contradicts the key of `{part}`: over {len(found)} variants "
                "its estimates fall to one side of the key, by more than chance allows.",
            )


def toothless_checks(evidence: Iterable[Evidence]) -> Iterator[Problem]:
    """Spoils each key in several ways, and reports the parts whose check would let one through."""
    for part, found in _by_part(evidence).items():
        spoilt: dict[str, list[ClaimedKey]] = defaultdict(list)
        for each in found:
            if any(each.key):
                spoilt["10% too large"].append((each, [1.1 * entry for entry in each.key]))
                spoilt["of the wrong sign"].append((each, [-entry for entry in each.key]))
            for name, values in each.mistakes.items():
                spoilt[f"the mistake `{name}`"].append((each, values))
        missed = [how for how, claims in spoilt.items() if not _would_notice(claims)]
        if missed:
            yield Problem(
                found[0].line,
                f"The check of `{part}` is too weak: it would not notice if the key were "
                f"{' or '.join(missed)}. Use more samples, or an exact method.",
            )


def _by_part(evidence: Iterable[Evidence]) -> dict[str, list[Evidence]]:
    parts = defaultdict(list)
    for each in evidence:
        parts[each.part].append(each)
    return parts


def _would_notice(claims: list[ClaimedKey]) -> bool:
    return any(not evidence.agrees_with(claim) for evidence, claim in claims) or _shows_bias(claims)


def _shows_bias(claims: list[ClaimedKey]) -> bool:
    # One series for each entry, since entries of one variant share their samples. An error by a
    # factor follows the sign of the key, so each series is also summed with that sign.
    series = defaultdict(list)
    for evidence, claim in claims:
        for index, score in evidence.scores(claim).items():
            series[index, "term"].append(score)
            series[index, "factor"].append(score * copysign(1, claim[index]))
    return any(abs(sum(scores)) / sqrt(len(scores)) > LIMIT for scores in series.values())
