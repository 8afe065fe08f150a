"""What each part comes to when one step of the author's method goes wrong."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from grading import Key, Kind, Misstep, evaluate
from questions.drawing.fairness.mutations import explanation, mutations_of
from questions.drawing.fairness.reruns import Reruns, Working
from questions.drawing.notation import write_answer

NEAR = 0.05  # further from the key than this, a misstep cannot be taken for it
SAME = 1e-12


@dataclass(frozen=True)
class Mutant:
    id: str
    misstep: Misstep
    is_near: bool


def mutants_of(reruns: Reruns, original: Working, keys: Mapping[str, Key]) -> dict[str, list[Mutant]]:
    """For each part, the different wrong answers that one step can lead to."""
    if not keys:
        return {}
    places = reruns.run.content.maths_places
    truths = {name: _comparable(original.numbers[name], key) for name, key in keys.items()}
    found: dict[str, dict[tuple[float, ...], Mutant]] = defaultdict(dict)
    givens: set[int] = set()  # sites that make the question, and are no part of its answer
    for mutation in mutations_of(reruns.steps, reruns.program.sites):
        working = None if mutation.sites & givens else reruns.rerun(mutation, mutation.sites)
        if working is None:
            continue
        changed_from = _first_changed_prompt(working, original)
        if changed_from == 0 and len(mutation.places) == 1:
            givens |= mutation.sites
        for name, key in keys.items():
            if places[name] >= changed_from:
                continue
            values, truth = _comparable(working.numbers[name], key), truths[name]
            if len(values) == len(truth) and not _are_within(SAME, values, truth):
                is_near = _are_within(NEAR, values, truth)
                carried = _carried(working, name, key, reruns) if is_near else None
                misstep = Misstep(values, explanation(mutation, reruns, original), carried)
                found[name].setdefault(values, Mutant(mutation.id, misstep, is_near))
    return {name: [*_near_mistakes(key, truths[name]), *found[name].values()] for name, key in keys.items()}


def _near_mistakes(key: Key, truth: Sequence[float]) -> Iterator[Mutant]:
    """A declared mistake that misses the mark could still earn it once it is rounded."""
    for mistake in key.mistakes:
        numbers = [
            number for number in np.ravel(evaluate(mistake.reference, key.form)) if math.isfinite(number)
        ]
        values = _comparable(
            tuple(map(float, sorted(numbers) if key.form.kind is Kind.SET else numbers)), key
        )
        if len(values) == len(truth) and _are_within(NEAR, values, truth):
            yield Mutant(mistake.name, Misstep(values, "It looks as if one step went wrong."), is_near=True)


def _first_changed_prompt(working: Working, original: Working) -> float:
    """The place of the first part that would be asked differently."""
    for ours, theirs in zip(working.givens, original.givens, strict=False):
        if ours != theirs:
            return min(ours.first_part, theirs.first_part)
    return math.inf if len(working.givens) == len(original.givens) else 0


def _comparable(numbers: tuple[float, ...], key: Key) -> tuple[float, ...]:
    if key.form.kind is Kind.DIRECTION and any(numbers):
        longest = max(numbers, key=abs)
        scale = abs(longest) if key.form.positive_multiples else longest
        return tuple(number / scale for number in numbers)
    return numbers


def _are_within(share: float, values: Sequence[float], truth: Sequence[float]) -> bool:
    return all(math.isclose(ours, theirs, rel_tol=share) for ours, theirs in zip(values, truth, strict=True))


def _carried(working: Working, name: str, key: Key, reruns: Reruns) -> str | None:
    """The misstep in terms of earlier parts, so that it is known on a student's own answers too."""
    with suppress(TypeError, ValueError):
        formula, uses, sources = reruns.run.builder.carried(working.formulas[name])
        if uses and set(uses) <= set(key.uses) and all(source in key.sources for source in sources):
            return write_answer(key.form.kind, formula, {})
    return None
