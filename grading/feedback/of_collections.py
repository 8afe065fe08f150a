"""The slips behind a wrong matrix, set or interval."""

from collections.abc import Iterator

from flint import fmpq

from grading.arithmetic.numerals import readable, simplest
from grading.arithmetic.reals import ONE, ZERO
from grading.equivalence.matches import pair_up
from grading.equivalence.samples import ordinary_points
from grading.feedback.of_formulas import slips_of_missing_variable
from grading.feedback.of_numbers import NEARLY, slips_of_near_miss
from grading.feedback.slips import Slip, slip
from grading.feedback.wrong_answer import WrongAnswer
from grading.parts import Kind
from grading.tree import (
    Apply,
    Number,
    apply,
    children,
)


def slips_of_matrix(case: WrongAnswer) -> Iterator[Slip]:
    key, given, wanted = case.key.typed, case.answer.shaped.shape, case.key.shaped.shape
    if case.answer_is(apply("transpose", key)):
        yield slip("transposed")
    if not case.comparison(ZERO).shapes_agree():
        yield slip("shape", given, wanted)
    if case.answer_is(apply("neg", key)):
        yield slip("sign")
    if wanted.is_square and case.answer_is(apply("inv", key)):
        yield slip("reciprocal", "inverse")
    here, there = ordinary_points(case.rules.domains)[:2]
    pairs = zip(case.given(here), case.wanted(here), strict=True)
    factor = simplest(next((x / y for x, y in pairs if x * y != ZERO), ONE))
    if (
        isinstance(factor, fmpq)
        and abs(factor - ONE) > NEARLY
        and case.answer_is(apply("*", Number(factor), key))
    ):
        yield slip("factor", readable(factor))
    yield from (
        slips_of_missing_variable(case, here, there) if case.rules.domains else slips_of_near_miss(case)
    )


def slips_of_list(case: WrongAnswer) -> Iterator[Slip]:
    key = case.key.typed
    if case.rules.kind is Kind.INTERVAL and case.answer_is(Apply("vector", children(key)[::-1])):
        yield slip("reversed")
    if case.rules.kind is Kind.SET and case.answer_is(apply("neg", key)):
        yield slip("sign")
    if case.rules.domains:
        return
    given, wanted = case.given({}), case.wanted({})
    paired = len(pair_up(given, wanted, case.rules.tolerance))
    if 0 < paired == len(given) < len(wanted):
        yield slip("missing_member", len(wanted))
    if 0 < paired == len(wanted) < len(given):
        yield slip("extra_member")
    yield from slips_of_near_miss(case)
