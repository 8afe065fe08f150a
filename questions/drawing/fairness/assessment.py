"""Gives each key what the grader needs to mark it fairly, and says where a draw falls short."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import sympy

from grading import FIGURES_KEPT, Key, Kind, Span, has_default_tolerance
from questions.checking.flaws import ROUNDING, Flaw
from questions.content import Content
from questions.drawing.fairness.givens import RoundedGiven, workings_as_shown
from questions.drawing.fairness.missteps import Mutant, mutants_of
from questions.drawing.fairness.reruns import Reruns, Working
from questions.drawing.fairness.roundings import Roundings
from questions.drawing.fairness.trials import earns_the_mark, is_right
from questions.drawing.notation import write_answer
from questions.drawing.relations import write_relation
from questions.drawing.variant import Run
from questions.format.problem import Problem
from questions.format.template import Template

MOST_FIGURES = 8


@dataclass
class Assessment:
    content: Content
    flaws: set[Flaw]
    problem: Problem | None = None
    is_complete: bool = True  # False if the block was too slow, or would not run the same way twice


def assess(template: Template, run: Run) -> Assessment:
    typed = run.content.maths_keys
    flaws = {flaw for part in run.content.parts for flaw in part.flaws()}
    if not typed:
        return Assessment(run.content, flaws)
    reruns = Reruns(template, run)
    original = reruns.original
    if original is None:
        return Assessment(run.content, flaws, is_complete=False)

    as_shown = list(workings_as_shown(reruns, original))
    assessor = _Assessor(original, Roundings(reruns, original), [working for _, working in as_shown], flaws)
    keys = {name: key for name, key in typed.items() if _follows_the_rules(name, key, original)}
    keys = {name: assessor.with_rounding(name, key) for name, key in keys.items()}
    for name, mutants in mutants_of(reruns, original, keys).items():
        keys[name] = assessor.with_missteps(name, keys[name], mutants)

    parts = tuple(part.with_maths_keys(keys) for part in run.content.parts)
    problem = next(_misleading_givens(run.content, as_shown), None)
    return Assessment(replace(run.content, parts=parts), flaws, problem, reruns.is_complete)


def _follows_the_rules(name: str, key: Key, original: Working) -> bool:
    """Whether fair marking applies: not with an author's own tolerance, or a key too large for a float."""
    if not has_default_tolerance(key.form):
        return False
    answer, numbers = original.answer(name), original.numbers[name]
    entries = [entry for entry in (answer if answer.is_Matrix else [answer]) if not entry.is_infinite]
    return bool(numbers) and len(numbers) == len(entries) and numbers.count(0) == entries.count(sympy.S.Zero)


@dataclass
class _Assessor:
    original: Working
    roundings: Roundings
    as_shown: list[Working]
    flaws: set[Flaw]

    def with_rounding(self, name: str, key: Key) -> Key:
        """The key, with the spans that rounding can reach and the figures that a student must keep."""
        usual = self._spans(name, self.roundings.fair(FIGURES_KEPT))
        if key.form.kind is Kind.INTEGER:
            early = self._spans(name, self.roundings.early)
        else:
            early = self._tenfold(name, usual)  # a figure fewer errs ten times as far
        key = replace(key, early=early if any(span.low < span.high for span in early) else ())

        for figures in range(FIGURES_KEPT, MOST_FIGURES + 1):
            fair = self._spans(name, [*self.roundings.fair(figures), *self.as_shown])
            if self._is_safe(name, replace(key, fair=fair)):
                return replace(key, form=replace(key.form, figures=figures), fair=fair)
            self.flaws.add(Flaw(name, ROUNDING))
        return replace(key, form=replace(key.form, figures=None))

    def with_missteps(self, name: str, key: Key, mutants: Sequence[Mutant]) -> Key:
        if key.form.kind is not Kind.DIRECTION:  # which has no digits of its own to go by
            key = replace(key, missteps=tuple(mutant.misstep for mutant in mutants))
        for mutant in mutants:
            if mutant.is_near and earns_the_mark(mutant.misstep.values, 3, key, self.original.answer(name)):
                self.flaws.add(Flaw(name, mutant.id))
        return key

    def _spans(self, name: str, workings: Sequence[Working]) -> tuple[Span, ...]:
        truth = self.original.numbers[name]
        results = [truth, *(working.numbers[name] for working in workings)]
        entries = zip(*(result for result in results if len(result) == len(truth)), strict=True)
        return tuple(Span(min(entry), max(entry)) for entry in entries)

    def _tenfold(self, name: str, spans: Sequence[Span]) -> tuple[Span, ...]:
        truth = self.original.numbers[name]
        return tuple(
            Span(true - 10 * (true - span.low), true + 10 * (span.high - true))
            for true, span in zip(truth, spans, strict=True)
        )

    def _is_safe(self, name: str, key: Key) -> bool:
        """Whether both ends of fair rounding earn the mark, given to three figures or to more."""
        lows, highs = zip(*key.fair, strict=True)
        if lows == highs:
            return True
        answer = self.original.answer(name)
        # These are the extremes of different workings, so to many figures an interval's width is nobody's.
        given_to = [3] if key.form.kind is Kind.INTERVAL else [3, 9]
        return all(
            earns_the_mark(ends, figures, key, answer) for ends in (lows, highs) for figures in given_to
        )


def _misleading_givens(
    content: Content, as_shown: Sequence[tuple[RoundedGiven, Working]]
) -> Iterator[Problem]:
    for given, working in as_shown:
        for name, key in content.maths_keys.items():
            if content.maths_places[name] >= given.first_part and _is_marked_wrong(working, name, key):
                yield Problem(
                    given.line,
                    f"This shows {float(given.value):.6g} as {float(given.shown):g}, but the key of `{name}` "
                    "uses the unrounded value, so a student who works from the page loses the mark. "
                    "Show it exactly, or round it in the Python block and use that.",
                )


def _is_marked_wrong(working: Working, name: str, key: Key) -> bool:
    try:
        answer = working.answer(name)
        text = (
            write_relation(answer)
            if key.form.kind is Kind.RELATION
            else write_answer(key.form.kind, answer, {})
        )
    except (TypeError, ValueError):  # rounding has left it with no real value
        return True
    return not is_right(text, key)
