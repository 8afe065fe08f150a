"""Names the likely slip behind a wrong answer.

Each slip is a guess at what the student computed instead of the key, and is named only if the answer
matches that guess. The most telling guesses come first.
"""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice

from flint import arb, fmpq

from grading.arithmetic.effort import Exhausted, Precision, working_at
from grading.arithmetic.numerals import decimal, readable, simplest
from grading.arithmetic.programs import Point
from grading.arithmetic.reals import ONE, ZERO, Real, absolute
from grading.arithmetic.sizes import SCALAR
from grading.equivalence.comparison import Outcome
from grading.equivalence.matching import equal, pair_up
from grading.equivalence.sampling import ordinary_points
from grading.errors import Unreadable
from grading.feedback.evidence import Evidence
from grading.feedback.slips import Slip, slip
from grading.notation.typography import GREEK
from grading.parts import Kind
from grading.tree import (
    Apply,
    Node,
    Number,
    apply,
    children,
    count_of,
    is_op,
    number,
    rename,
    substitute,
    variables_in,
    walk,
)

NEARLY = fmpq(1, 50)


def diagnose(case: Evidence) -> Slip | None:
    if case.rules.kind in (Kind.SET, Kind.INTERVAL):
        slips = _of_list(case)
    elif case.answer.shaped.shape == case.key.shaped.shape == SCALAR:
        slips = _of_formula(case) if case.rules.domains else _of_number(case)
    else:
        slips = _of_matrix(case)
    with working_at(Precision.QUICK), suppress(Exhausted, Unreadable, ArithmeticError):
        return next(slips, None)
    return None


def _of_number(case: Evidence) -> Iterator[Slip]:
    (given,), (wanted,) = case.given({}), case.wanted({})
    if given == ZERO or wanted == ZERO:
        return
    gap, key = absolute(given - wanted), case.key.typed
    if case.rules.kind is Kind.INTEGER:
        if gap < ONE:
            yield slip("not_whole")
        if gap == ONE and absolute(wanted) > 10:
            yield slip("off_by_one")
    elif _is_cut_short(given, wanted):
        yield slip("rounding", "Give more digits." if case.rules.tolerance else "Give the exact value.")
    yield from _of_scalar(case, given, wanted)
    if ONE < wanted <= 100 and case.answer_is(apply("%", key)):
        yield slip("percent", "small")
    for factor in (fmpq(size) ** side for size in (2, 10, 100, 1000) for side in (1, -1)):
        if _near(given, wanted * factor, case) and case.answer_is(apply("*", Number(factor), key)):
            yield slip("factor", factor)
    yield from _of_near_miss(case)


def _is_cut_short(given: Real, wanted: Real) -> bool:
    """Whether `given` is `wanted` to a few decimal places."""
    places = -int(Decimal(decimal(given, 40)).as_tuple().exponent)
    gap = absolute(given - wanted)
    return 0 <= places < 30 and gap * 2 * 10**places <= ONE and gap * 8 < absolute(wanted)


def _near(x: Real, y: Real, case: Evidence) -> bool:
    """A cheap look at one point, which rules out most guesses."""
    return absolute(x - y) <= absolute(y) * (2 * case.rules.tolerance + NEARLY)


def _of_scalar(case: Evidence, given: Real, wanted: Real) -> Iterator[Slip]:
    key, typed = case.key.typed, case.answer.typed
    guesses: list[tuple[Real, Node, Slip]] = [(-wanted, apply("neg", key), slip("sign"))]
    if case.rules.domains or ZERO < wanted < ONE:
        guesses.append((ONE - wanted, apply("+", number(1), apply("neg", key)), slip("complement")))
        guesses.append((wanted * 100, apply("*", number(100), key), slip("percent", "large")))
    if wanted != ZERO:
        guesses.append((ONE / wanted, apply("frac", number(1), key), slip("reciprocal", "reciprocal")))
    if wanted > ZERO and given != ONE:
        guesses.append((wanted * wanted, apply("^", key, number(2)), slip("squared")))
        guesses.append((arb(wanted).sqrt(), apply("sqrt", key), slip("square_root")))
    for value, guess, named in guesses:
        if _near(given, value, case) and case.answer_is(guess):
            yield named
    logs = [node for node in walk(key) if is_op(node, "log")]
    if logs and all(len(children(log)) == 1 for log in logs):
        for base in (10, 2):
            if case.answer_is(rename(key, "log", f"log{base}")):
                yield slip("log_base", base)
    if count_of(typed, "log10") and case.key_is(rename(typed, "log10", "log")):
        yield slip("log_base", 10)


def _of_near_miss(case: Evidence) -> Iterator[Slip]:
    rounded = case.rules.kind is not Kind.INTEGER and case.has_rounded_decimal()
    if rounded and case.comparison(NEARLY).difference() is None:
        yield slip(
            "rounding", "Did you round too early?" if case.rules.tolerance else "Give the exact value."
        )


def _of_formula(case: Evidence) -> Iterator[Slip]:
    ordinary, exactly = ordinary_points(case.rules.domains), case.comparison(ZERO)
    wrong_at = list(islice((point for point in ordinary if exactly.at(point) is Outcome.DIFFERENT), 2))
    if len(wrong_at) < 2:
        return
    here, there = wrong_at
    yield from _of_scalar(case, case.given(here)[0], case.wanted(here)[0])
    if case.has_rounded_decimal():
        outcomes = list(map(case.comparison(NEARLY).at, ordinary))
        if outcomes.count(Outcome.SAME) >= max(3, 4 * outcomes.count(Outcome.DIFFERENT)):
            yield slip("rounded_constant")
    if not case.rules.shapes and variables_in(case.answer.typed):
        yield from _of_constant_error(case, here, there)
    yield from _of_missing_variable(case, here, there)


def _of_constant_error(case: Evidence, here: Point, there: Point) -> Iterator[Slip]:
    given, given_there = (arb(case.given(point)[0]) for point in (here, there))
    wanted, wanted_there = (arb(case.wanted(point)[0]) for point in (here, there))
    proportional = given * wanted != 0 and (given * wanted_there).overlaps(given_there * wanted)
    parallel = (given - wanted).overlaps(given_there - wanted_there)
    if not proportional and not parallel:
        return
    frozen = {name: Number(value) for name, value in here.items() if isinstance(value, fmpq)}
    key = case.key.typed
    ours, theirs = substitute(case.answer.typed, frozen), substitute(key, frozen)
    ratio, gap = apply("frac", ours, theirs), apply("+", ours, apply("neg", theirs))
    if proportional and case.answer_is(apply("*", key, ratio)):
        yield slip("factor", readable(simplest(case.value(ratio))))
    if parallel and case.answer_is(apply("+", key, gap)):
        yield slip("term", readable(simplest(case.value(gap))))


def _of_missing_variable(case: Evidence, here: Point, there: Point) -> Iterator[Slip]:
    missing = [
        GREEK.get(name, name)
        for name in sorted(variables_in(case.key.typed) - variables_in(case.answer.typed))
        if not all(map(equal, case.wanted(here), case.wanted({**here, name: there[name]})))
    ]
    if missing:
        yield slip("missing_variable", " and ".join(missing))


def _of_matrix(case: Evidence) -> Iterator[Slip]:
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
    yield from _of_missing_variable(case, here, there) if case.rules.domains else _of_near_miss(case)


def _of_list(case: Evidence) -> Iterator[Slip]:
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
    yield from _of_near_miss(case)
