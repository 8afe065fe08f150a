"""Searches the small expressions for the simplest that explains many answers beyond chance."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import takewhile

import numpy as np

from review.results.mining.chance import WrongNumbers
from review.results.mining.enumeration import (
    ARITHMETIC,
    FUNCTIONS,
    LARGEST_SIZE,
    Batch,
    Values,
    enumerate_expressions,
)
from review.results.mining.expressions import ONE, TWO, Compound, Expression, Term, terms_in
from review.results.mining.samples import Sample

FALSE_ALARMS = 0.01  # the chance of a finding in answers that hold no pattern is meant to stay below this
FEWEST_HITS = 5
MOST_SAMPLES = 200  # searched; all of them are counted afterwards
MOST_SLIPS = 3
SHORTLIST = 40  # of each size
NEARLY_AS_MANY = 0.85
NEARLY_AS_CLOSE = 3


@dataclass(frozen=True)
class Candidate:
    expression: Expression
    size: int
    hits: int
    variety: float  # how many different numbers it explains
    prediction: Values


def mine(samples: Sequence[Sample], tolerance: float) -> Iterator[tuple[Expression, list[Sample]]]:
    """Each slip that is found, with the samples that it explains and no earlier one did."""
    for _ in range(MOST_SLIPS):
        with np.errstate(all="ignore"):  # most expressions divide by zero or overflow somewhere
            # Two students with the same numbers and the same answer are one piece of evidence.
            evidence = list({(each.variant, each.answer): each for each in samples}.values())[:MOST_SAMPLES]
            if len(evidence) < FEWEST_HITS:
                return
            slip = _best_expression(evidence, tolerance)
            if not slip:
                return
            fits = np.isclose([each.answer for each in samples], _values(slip, samples), tolerance, atol=0)
        yield slip, [sample for sample, fit in zip(samples, fits, strict=True) if fit]
        samples = [sample for sample, fit in zip(samples, fits, strict=True) if not fit]


def _best_expression(samples: Sequence[Sample], tolerance: float) -> Expression | None:
    answers = _answers(samples, tolerance)
    tried = Counter[int]()
    shortlists: dict[int, list[Candidate]] = {}
    for batch in enumerate_expressions({term: _values(term, samples) for term in samples[0].terms}):
        tried[batch.size] += len(batch)
        rivals = [*shortlists.get(batch.size, []), *_promising(batch, answers)]
        shortlists[batch.size] = nlargest(SHORTLIST, rivals, key=lambda each: each.variety)

    # Each size gets an equal share of the false alarms, to divide among its expressions.
    real = [
        candidate
        for size, shortlist in shortlists.items()
        for candidate in shortlist
        if answers.log_chance(candidate.prediction) < math.log(FALSE_ALARMS / LARGEST_SIZE / tried[size])
    ]
    if not real:
        return None
    best = _simplest(real, answers)
    return _without_keys(best, samples) or best.expression


def _simplest(candidates: Sequence[Candidate], answers: WrongNumbers) -> Candidate:
    """The simplest candidate of those that fit nearly as many answers as any, and nearly as closely."""
    enough = NEARLY_AS_MANY * max(each.hits for each in candidates)
    errors = [(_typical_error(each, answers), each) for each in candidates if each.hits >= enough]
    close_enough = NEARLY_AS_CLOSE * min(error for error, _ in errors) + 1e-5  # the noise of 32-bit floats
    close = (each for error, each in errors if error <= close_enough)
    return min(close, key=lambda each: (each.size, -each.hits))


def _without_keys(found: Candidate, samples: Sequence[Sample]) -> Expression | None:
    """The same slip in the question's own numbers, which says more, unless that makes it longer."""
    given = {term: _values(term, samples) for term in samples[0].terms if not term.is_key}
    if not given or not any(term.is_key for term in terms_in(found.expression)):
        return None
    defined = np.isfinite(found.prediction)
    for batch in takewhile(lambda batch: batch.size <= found.size, enumerate_expressions(given)):
        same = np.isclose(batch.values[defined], found.prediction[defined, None], 1e-4, 1e-9).all(axis=0)
        if same.any():
            return batch.expression(int(same.argmax()))
    return None


def _promising(batch: Batch, answers: WrongNumbers) -> list[Candidate]:
    matched = answers.matched_by(batch.values)
    hits = matched.view(np.uint8).sum(axis=0, dtype=np.uint8)  # fast, and enough for MOST_SAMPLES
    columns = np.flatnonzero(hits >= FEWEST_HITS)
    _, number, repeats = np.unique(answers.values, return_inverse=True, return_counts=True)
    variety = ((1 / repeats[number]) @ matched[:, columns]).round(6)
    best = np.argsort(-variety, kind="stable")[:SHORTLIST]
    return [
        Candidate(
            batch.expression(column), batch.size, int(hits[column]), score, batch.values[:, column].copy()
        )
        for column, score in zip(columns[best].tolist(), variety[best].tolist(), strict=True)
    ]


def _typical_error(candidate: Candidate, answers: WrongNumbers) -> float:
    """Tells the slip itself from another expression that happens to stay within the tolerance of it."""
    fits = answers.matched_by(candidate.prediction[:, None])[:, 0]
    return float(np.median(np.abs(candidate.prediction[fits] / answers.values[fits] - 1)))


def _answers(samples: Sequence[Sample], tolerance: float) -> WrongNumbers:
    return WrongNumbers(np.array([sample.answer for sample in samples], np.float32), tolerance)


def _values(expression: Expression, samples: Sequence[Sample]) -> Values:
    if isinstance(expression, Compound):
        operands = (_values(operand, samples) for operand in expression.operands)
        return np.asarray((ARITHMETIC | FUNCTIONS)[expression.op](*operands))
    otherwise: dict[Term, float] = {ONE: 1, TWO: 2}
    default = otherwise.get(expression, math.nan)
    return np.array([sample.terms.get(expression, default) for sample in samples], np.float32)
