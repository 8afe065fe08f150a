"""The slips behind a wrong formula in scalars."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from flint import arb, fmpq

from grading.arithmetic.numerals import readable, simplest
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import ZERO, Real
from grading.domains import Role
from grading.equivalence.comparison import Outcome
from grading.equivalence.draws import redrawn
from grading.equivalence.matches import equal
from grading.equivalence.samples import ordinary_points
from grading.feedback.of_numbers import NEARLY, slips_of_scalar
from grading.feedback.slips import Slip, slip
from grading.feedback.wrong_answer import WrongAnswer
from grading.notation.typography import GREEK
from grading.tree import (
    Number,
    apply,
    substitute,
    variables_in,
)


def slips_of_formula(case: WrongAnswer) -> Iterator[Slip]:
    ordinary, exactly = ordinary_points(case.rules.domains), case.comparison(ZERO)
    wrong_at = list(islice((point for point in ordinary if exactly.at(point) is Outcome.DIFFERENT), 2))
    if len(wrong_at) < 2:
        return
    here, there = wrong_at
    yield from slips_of_scalar(case, case.given(here)[0], case.wanted(here)[0])
    if case.has_rounded_decimal():
        outcomes = list(map(case.comparison(NEARLY).at, ordinary))
        if outcomes.count(Outcome.SAME) >= max(3, 4 * outcomes.count(Outcome.DIFFERENT)):
            yield slip("rounded_constant")
    if variables_in(case.answer.typed):
        yield from _of_constant_error(case, here, there)
    yield from slips_of_missing_variable(case, here, there)


def _of_constant_error(case: WrongAnswer, here: Point, there: Point) -> Iterator[Slip]:
    given, given_there = (arb(case.given(point)[0]) for point in (here, there))
    wanted, wanted_there = (arb(case.wanted(point)[0]) for point in (here, there))
    proportional = given * wanted != 0 and (given * wanted_there).overlaps(given_there * wanted)
    parallel = (given - wanted).overlaps(given_there - wanted_there)
    if not proportional and not parallel:
        return
    key = case.key.typed
    if case.rules.shapes or case.rules.scope.laws:  # whose values cannot be written into a tree
        yield from _of_simple_constant(case, simplest(given / wanted), simplest(given - wanted))
        return
    frozen = {name: Number(value) for name, value in here.items() if isinstance(value, fmpq)}
    ours, theirs = substitute(case.answer.typed, frozen), substitute(key, frozen)
    ratio, gap = apply("frac", ours, theirs), apply("+", ours, apply("neg", theirs))
    if proportional and case.answer_is(apply("*", key, ratio)):
        yield slip("factor", readable(simplest(case.value(ratio))))
    if parallel and case.answer_is(apply("+", key, gap)):
        yield slip("term", readable(simplest(case.value(gap))))


def _of_simple_constant(case: WrongAnswer, ratio: Real, gap: Real) -> Iterator[Slip]:
    if isinstance(ratio, fmpq) and ratio and case.answer_is(apply("*", case.key.typed, Number(ratio))):
        yield slip("factor", readable(ratio))
    if isinstance(gap, fmpq) and case.answer_is(apply("+", case.key.typed, Number(gap))):
        yield slip("term", readable(gap))


def slips_of_missing_variable(case: WrongAnswer, here: Point, there: Point) -> Iterator[Slip]:
    scope = case.rules.scope
    wanted, given = (
        {scope.rows.get(name, name) for name in variables_in(formula.typed)}
        for formula in (case.key, case.answer)
    )
    given |= variables_in(case.answer.shaped.tree)  # E[X] may stand for its mean
    missing = [
        GREEK.get(name, name)
        for name in sorted(wanted - given - scope.laws.keys())
        if (moved := _moved(case, name, here, there))
        and not all(map(equal, case.wanted(here), case.wanted(moved)))
    ]
    if missing:
        yield slip("missing_variable", " and ".join(missing))


def _moved(case: WrongAnswer, name: str, here: Point, there: Point) -> Point | None:
    """The first point with another value for one variable. A size cannot change alone."""
    domains = case.rules.domains
    if dict(domains)[name].role is Role.SIZE:
        return None
    return redrawn(here, name, domains, Random(0)) if case.rules.scope.sizes else {**here, name: there[name]}
