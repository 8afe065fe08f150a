"""A second look at an answer that is within the default tolerance, since near is not always right."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from grading.answers import ParsedAnswer, author_answer, value_of
from grading.arithmetic.effort import Budget
from grading.arithmetic.matrices import entries
from grading.arithmetic.numerals import as_float
from grading.arithmetic.reals import whole
from grading.digits import FLOAT_NOISE, TypedNumber, all_could_be, entries_of, third_figure
from grading.earlier import Earlier
from grading.errors import Unreadable
from grading.feedback.slips import Slip, slip
from grading.follow_through import carried_rules, combinations
from grading.forms import Rules, has_default_tolerance
from grading.parts import Key, Kind, Misstep, Span
from grading.tree import variables_in

NEARLY_CERTAIN = 0.99
EARLY_ROUNDING = "Rounding too early can give it, so keep more figures while you work."


@dataclass
class Scrutiny:
    answer: ParsedAnswer
    truth: ParsedAnswer
    key: Key
    rules: Rules
    earlier: Mapping[str, Earlier]

    def objection(self, target: ParsedAnswer) -> Slip | None:
        """Why the answer does not earn the mark, though it is near the target: the key, or a carried one."""
        if not has_default_tolerance(self.key.form) or self.rules.kind is Kind.DIRECTION:
            return None
        fair = self._fair_spans(target)
        if not all_could_be(self._given, fair) and self.misstep:
            return slip("misstep", self.misstep.explanation)
        if self._has_another_whole_number(target, fair):
            return slip("another_whole")
        if self.rules.kind is Kind.INTERVAL and self._has_wrong_width(target):
            return slip("width")
        return None

    def likely_slip(self) -> Slip | None:
        """What the author's own method says of an answer that is not near the key."""
        if not self.key.missteps and not self.key.early:
            return None
        is_early = all_could_be(self._given, self.key.early) and all(entry.unit for entry in self._given)
        if is_early and self.rules.kind is Kind.INTEGER:
            advice = f"{EARLY_ROUNDING} If you did, check which way you rounded at the end."
            return slip("rounding", advice) if self._given[0].value.is_integer() else None
        # A short answer equals some misstep by chance too often.
        if not all(entry.is_short for entry in self._given) and self.misstep:
            return slip("misstep", self.misstep.explanation)
        return slip("rounding", EARLY_ROUNDING) if is_early else None

    @cached_property
    def misstep(self) -> Misstep | None:
        """The nearest of the wrong methods that give this answer to every digit typed, if any does."""
        typed = [entry.value for entry in self._given]
        distances = {
            misstep: math.dist(typed, values)
            for misstep in self.key.missteps
            for values in self._results_of(misstep)
            if all_could_be(self._given, [Span(value, value) for value in values])
        }
        return min(distances, key=distances.__getitem__, default=None)

    @cached_property
    def _given(self) -> list[TypedNumber]:
        return entries_of(self.answer, self.rules.kind)

    def _values(self, answer: ParsedAnswer) -> list[float]:
        return [entry.value for entry in entries_of(answer, self.rules.kind)]

    def _results_of(self, misstep: Misstep) -> Iterator[Sequence[float]]:
        """What it gives on the true earlier answers, and then on the student's own."""
        yield misstep.values
        if misstep.carried is None or not self.earlier.keys() >= set(self.key.uses):
            return
        with suppress(Unreadable):  # it has no value on these
            formula = author_answer(misstep.carried, carried_rules(self.key))
            for values in combinations(self.key, self.earlier, Budget(Budget.WHOLE // 4)):
                filled = formula.with_values(values, self.rules)
                if not variables_in(filled.typed):  # as an earlier formula may leave
                    yield self._values(filled)

    def _fair_spans(self, target: ParsedAnswer) -> list[Span]:
        """Where fair rounding of the right method can land: as far around a carried key as the true one."""
        wanted = self._values(target)
        if len(self.key.fair) != len(wanted):
            return [Span(value, value) for value in wanted]
        true = wanted if target is self.truth else self._values(self.truth)
        return [
            Span(span.low + (here - there), span.high + (here - there))
            for span, here, there in zip(self.key.fair, wanted, true, strict=True)
        ]

    def _has_another_whole_number(self, target: ParsedAnswer, fair: Sequence[Span]) -> bool:
        """1 is not 0.997, and 255 is not 256. But 1230 is 1234 to three figures."""
        given, wanted = self._whole_numbers(self.answer), self._whole_numbers(target)
        for ours, theirs, value, span in zip(given, wanted, self._values(target), fair, strict=False):
            if not ours or ours == theirs or not (theirs or NEARLY_CERTAIN <= abs(value) < 1):
                continue
            last_digit = 10 ** (len(str(ours)) - len(str(ours).rstrip("0")))
            is_rounded = TypedNumber(ours, min(third_figure(value), last_digit)).could_be(Span(value, value))
            if not is_rounded and not TypedNumber(ours).could_be(span):
                return True
        return False

    def _whole_numbers(self, answer: ParsedAnswer) -> list[int | None]:
        """In the order of `entries_of`, with None for each entry that is not whole."""
        finite = [x for x in entries(value_of(answer.program, {})) if math.isfinite(as_float(x))]
        if self.rules.kind is Kind.SET:
            finite.sort(key=as_float)
        return [whole(x) for x in finite]

    def _has_wrong_width(self, target: ParsedAnswer) -> bool:
        if len(self._given) != 2 or len(self._values(target)) != 2:
            return False  # a half-line
        (start, end), (low, high) = self._given, self._values(target)
        allowed = max((start.unit + end.unit) / 2, (high - low) * as_float(self.rules.tolerance))
        error = abs((end.value - start.value) - (high - low))
        return error > allowed + (abs(low) + abs(high)) * FLOAT_NOISE
