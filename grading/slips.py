"""Names the likely slip behind a wrong answer, with no help from the author.

Each slip is a guess at what the student computed instead of the key. It is named only if the answer
matches that guess as strictly as it would have had to match the key.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from flint import arb, fmpq

from grading import sampling
from grading.answers import Answer, value_of
from grading.comparison import Comparison, Outcome, matches
from grading.errors import Unreadable
from grading.forms import NUMBERS, Rules
from grading.matching import equal, pair_up
from grading.matrices import entries
from grading.numerals import decimal, readable
from grading.parts import Kind
from grading.programs import Budget, Exhausted, Point, Precision, working_at
from grading.reals import ONE, ZERO, Real
from grading.shapes import SCALAR
from grading.tree import (
    Apply,
    Node,
    Number,
    apply,
    children,
    is_op,
    number,
    rename,
    substitute,
    variables_in,
    walk,
)

SLIPS = {
    "sign": "Wrong sign",
    "reciprocal": "Reciprocal",
    "complement": "1 − p for p",
    "percent": "Percent for a fraction",
    "squared": "Variance for standard deviation",
    "square_root": "Standard deviation for variance",
    "log_base": "Log to the wrong base",
    "factor": "Off by a constant factor",
    "term": "Off by a constant term",
    "off_by_one": "Off by one",
    "rounding": "Rounded too early or too far",
    "not_whole": "Not a whole number",
    "rounded_constant": "Rounded constant in a formula",
    "missing_variable": "Missing variable",
    "transposed": "Transposed",
    "shape": "Wrong size",
    "reversed": "Ends reversed",
    "missing_member": "Values missing",
    "extra_member": "Extra values",
}

_NEARLY = fmpq(1, 50)


@dataclass(frozen=True)
class Slip:
    id: str
    message: str


def diagnose(answer: Answer, key: Answer, rules: Rules, budget: Budget) -> Slip | None:
    with working_at(Precision.QUICK), suppress(Exhausted, Unreadable, ArithmeticError):
        return next(_Diagnosis(answer.fitted_to(key), key.fitted_to(answer), rules, budget).slips(), None)
    return None


@dataclass(frozen=True)
class _Diagnosis:
    answer: Answer
    key: Answer
    rules: Rules
    budget: Budget

    def slips(self) -> Iterator[Slip]:
        """The most telling first."""
        kind = self.rules.kind
        if kind in NUMBERS and not self.rules.domains:
            yield from self._of_number()
        elif kind in (Kind.SET, Kind.INTERVAL):
            yield from self._of_list()
        elif self.key.shaped.shape == self.answer.shaped.shape == SCALAR and self.rules.domains:
            yield from self._of_formula()
        else:
            yield from self._of_matrix()

    def _is(self, guess: Node, tolerance: fmpq | None = None) -> bool:
        rules = self.rules if tolerance is None else replace(self.rules, tolerance=tolerance)
        return matches(self.answer, Answer.of(guess, rules), rules, self.budget)

    def _of_scalar(self, given: Real, wanted: Real) -> Iterator[Slip]:
        """`given` and `wanted` are the values at one point, which rule out most guesses cheaply."""
        key = self.key.typed

        def near(x: Real, y: Real) -> bool:
            return bool(abs(x - y) <= abs(y) * (2 * self.rules.tolerance + _NEARLY))

        if near(given, -wanted) and self._is(apply("neg", key)):
            yield Slip("sign", "Your answer has the wrong sign.")
        probability = self.rules.domains or ZERO < wanted < ONE
        if probability and near(given, ONE - wanted) and self._is(apply("+", number(1), apply("neg", key))):
            yield Slip("complement", "Your answer is 1 minus the right one. Did you find the opposite event?")
        if near(given * wanted, ONE) and self._is(apply("frac", number(1), key)):
            yield Slip("reciprocal", "Your answer is the reciprocal of the right one: it is upside down.")
        if probability and near(given, wanted * 100) and self._is(apply("*", number(100), key)):
            yield Slip("percent", "Your answer is 100 times too large. A percentage needs its % sign.")
        if near(given, wanted * wanted) and self._is(apply("^", key, number(2))):
            yield Slip(
                "squared",
                "Your answer is the square of the right one, like a variance for a standard deviation.",
            )
        if near(given * given, wanted) and self._is(apply("sqrt", key)):
            yield Slip(
                "square_root",
                "Your answer is the square root of the right one, like a standard deviation for a variance.",
            )
        if any(is_op(node, "log") and len(children(node)) == 1 for node in walk(key)):
            if all(len(children(node)) == 1 for node in walk(key) if is_op(node, "log")):
                for base in (10, 2):
                    if self._is(rename(key, "log", f"log{base}")):
                        yield Slip(
                            "log_base", f"You used logs to base {base}. Here log means the natural log."
                        )
        if any(is_op(node, "log10") for node in walk(self.answer.typed)):
            natural = Answer.of(rename(self.answer.typed, "log10", "log"), self.rules)
            if matches(natural, self.key, self.rules, self.budget):
                yield Slip("log_base", "You used logs to base 10. Here log means the natural log.")

    def _of_number(self) -> Iterator[Slip]:
        (given,), (wanted,) = self._values({})
        key = self.key.typed
        if given == ZERO or wanted == ZERO:
            return
        if self.rules.kind is Kind.INTEGER:
            if not arb(given).contains_integer() and abs(given - wanted) < ONE:
                yield Slip(
                    "not_whole", "The answer is a whole number. Decide which way yours must be rounded."
                )
            if abs(given - wanted) == ONE and abs(wanted) > 10:
                yield Slip(
                    "off_by_one",
                    "Your answer is off by one. Check which way you rounded, or how you counted.",
                )
        elif any(decimal(wanted, digits) == decimal(given, 30) for digits in range(1, 16)):
            advice = "Give more digits." if self.rules.tolerance else "Give the exact value."
            yield Slip("rounding", f"Your answer is the right one rounded too far. {advice}")
        yield from self._of_scalar(given, wanted)
        for factor in (2, 10, 100, 1000):
            if self._is(apply("*", key, number(factor))):
                yield Slip("factor", f"Your answer is {factor} times the right one.")
            if self._is(apply("*", key, number(1, factor))):
                yield Slip("factor", f"Your answer is 1/{factor} of the right one.")
        if self.rules.kind is Kind.NUMBER and self._has_decimal() and self._is(key, _NEARLY):
            yield Slip("rounding", "Your answer is close, but not close enough. Did you round too early?")

    def _of_formula(self) -> Iterator[Slip]:
        comparison = Comparison(self.answer, self.key, self.rules, self.budget)
        ordinary = sampling.ordinary_points(self.rules.domains)
        points = [point for point in ordinary[:6] if comparison.at(point) is Outcome.DIFFERENT]
        if len(points) < 2:
            return
        (given,), (wanted,) = self._values(points[0])
        yield from self._of_scalar(given, wanted)
        if self._has_rounded_constant(ordinary):
            yield Slip(
                "rounded_constant",
                "A constant in your formula is rounded. Give it exactly, such as 1/3 for 0.333.",
            )
        if not self.rules.shapes and variables_in(self.answer.typed):
            yield from self._of_constant_error(points[0], points[1])
        yield from self._of_missing_variable(points[0], points[1])

    def _has_decimal(self) -> bool:
        return any(isinstance(node, Number) and "." in node.digits for node in walk(self.answer.typed))

    def _has_rounded_constant(self, points: tuple[Point, ...]) -> bool:
        """The answer is nearly right, and has a decimal that looks cut short."""
        numbers = (
            node for node in walk(self.answer.typed) if isinstance(node, Number) and "." in node.digits
        )
        if not any(len(node.digits.replace(".", "").strip("0")) >= 2 for node in numbers):
            return False
        loosely = Comparison(self.answer, self.key, replace(self.rules, tolerance=_NEARLY), self.budget)
        outcomes = [loosely.at(point) for point in points]
        return outcomes.count(Outcome.SAME) >= max(3, 4 * outcomes.count(Outcome.DIFFERENT))

    def _of_constant_error(self, point: Point, other: Point) -> Iterator[Slip]:
        (given,), (wanted,) = self._values(point)
        (given_there,), (wanted_there,) = self._values(other)
        frozen = {name: Number(value) for name, value in point.items() if isinstance(value, fmpq)}
        key = self.key.typed
        ours, theirs = substitute(self.answer.typed, frozen), substitute(key, frozen)
        if given != ZERO and wanted != ZERO and arb(given * wanted_there).overlaps(arb(given_there * wanted)):
            if self._is(apply("*", key, apply("frac", ours, theirs))):
                yield Slip("factor", f"Your formula is {readable(given / wanted)} times the right one.")
        if arb(given - wanted).overlaps(arb(given_there - wanted_there)):
            if self._is(apply("+", key, ours, apply("neg", theirs))):
                yield Slip("term", f"Your formula is off by a constant term, {readable(given - wanted)}.")

    def _of_missing_variable(self, point: Point, other: Point) -> Iterator[Slip]:
        def matters(name: str) -> bool:
            here, there = (
                entries(value_of(self.key.program, p, self.budget))
                for p in (point, {**point, name: other[name]})
            )
            return not all(map(equal, here, there))

        missing = list(
            filter(matters, sorted(variables_in(self.key.typed) - variables_in(self.answer.typed)))
        )
        if missing:
            yield Slip(
                "missing_variable", f"The answer depends on {' and '.join(missing)}, but yours does not."
            )

    def _of_matrix(self) -> Iterator[Slip]:
        key, given, wanted = self.key.typed, self.answer.shaped.shape, self.key.shaped.shape
        if self._is(apply("transpose", key)):
            yield Slip("transposed", "Your answer is the transpose of the right one.")
        if sorted(given) != sorted(wanted) or (given != wanted and self.rules.kind is Kind.EXPRESSION):
            yield Slip("shape", f"Your answer is {given}, but it should be {wanted}.")
        if self._is(apply("neg", key)):
            yield Slip("sign", "Your answer has the wrong sign.")
        if wanted.is_square and self._is(apply("inv", key)):
            yield Slip("reciprocal", "Your answer is the inverse of the right one.")
        as_direction = replace(self.rules, kind=Kind.DIRECTION)
        if (
            wanted != SCALAR
            and not self.rules.domains
            and matches(self.answer, self.key, as_direction, self.budget)
        ):
            yield Slip("factor", "Your answer is a multiple of the right one. Check the factor in front.")
        if self.rules.domains:
            for top, bottom in ((2, 1), (1, 2)):
                if self._is(apply("*", number(top, bottom), key)):
                    yield Slip("factor", f"Your formula is {fmpq(top, bottom)} times the right one.")
            yield from self._of_missing_variable(*sampling.ordinary_points(self.rules.domains)[:2])
        elif self._has_decimal() and self._is(key, _NEARLY):
            yield Slip("rounding", "Your answer is close, but not close enough. Did you round too early?")

    def _of_list(self) -> Iterator[Slip]:
        members = children(self.key.typed)
        if self.rules.kind is Kind.INTERVAL and self._is(Apply("vector", members[::-1])):
            yield Slip("reversed", "The ends are the wrong way round. The smaller comes first.")
        if self.rules.kind is Kind.SET and self._is(apply("neg", self.key.typed)):
            yield Slip("sign", "Your values have the wrong signs.")
        if self.rules.domains:
            return
        given, wanted = self._values({})
        paired = len(pair_up(given, wanted, self.rules.tolerance))
        if 0 < paired == len(given) < len(wanted):
            yield Slip(
                "missing_member", f"What you gave is right, but there are {len(wanted)} values in all."
            )
        if 0 < paired == len(wanted) < len(given):
            yield Slip("extra_member", "You have all the right values, but also some that do not belong.")
        if self._has_decimal() and self._is(self.key.typed, _NEARLY):
            yield Slip("rounding", "Your answer is close, but not close enough. Did you round too early?")

    def _values(self, point: Point) -> tuple[list[Real], list[Real]]:
        return entries(value_of(self.answer.program, point, self.budget)), entries(
            value_of(self.key.program, point, self.budget)
        )
