"""The slips behind a wrong number. Many of them serve for formulas too."""

from collections.abc import Iterator
from decimal import Decimal

from flint import arb, fmpq

from grading.arithmetic.numerals import decimal
from grading.arithmetic.reals import ONE, ZERO, Real, absolute
from grading.feedback.slips import Slip, slip
from grading.feedback.wrong_answer import WrongAnswer
from grading.parts import Kind
from grading.tree import (
    Node,
    Number,
    apply,
    children,
    count_of,
    is_op,
    number,
    rename,
    walk,
)

NEARLY = fmpq(1, 50)


def slips_of_number(case: WrongAnswer) -> Iterator[Slip]:
    (given,), (wanted,) = case.given({}), case.wanted({})
    if given == ZERO or wanted == ZERO:
        return
    gap, key = absolute(given - wanted), case.key.typed
    if case.rules.kind is Kind.INTEGER:
        if gap < ONE:
            yield slip("not_whole")
        if gap == ONE and absolute(wanted) > 10:
            yield slip("off_by_one")
    elif _is_a_decimal(case.answer.typed) and _is_cut_short(given, wanted):
        yield slip("rounding", "Give more digits." if case.rules.tolerance else "Give the exact value.")
    yield from slips_of_scalar(case, given, wanted)
    if ONE < wanted <= 100 and case.answer_is(apply("%", key)):
        yield slip("percent", "small")
    for factor in (fmpq(size) ** side for size in (2, 10, 100, 1000) for side in (1, -1)):
        if _near(given, wanted * factor, case) and case.answer_is(apply("*", Number(factor), key)):
            yield slip("factor", factor)
    yield from slips_of_near_miss(case)


def _is_a_decimal(typed: Node) -> bool:
    """Whether it was typed as a decimal. Someone who typed 1/2 for 0.48 did not round."""
    return all(isinstance(node, Number) or is_op(node, "neg", "%") for node in walk(typed))


def _is_cut_short(given: Real, wanted: Real) -> bool:
    """Whether `given` is `wanted` to a few decimal places."""
    places = -int(Decimal(decimal(given, 40)).as_tuple().exponent)
    gap = absolute(given - wanted)
    return 0 <= places < 30 and gap * 2 * 10**places <= ONE and gap * 8 < absolute(wanted)


def _near(x: Real, y: Real, case: WrongAnswer) -> bool:
    """A cheap look at one point, which rules out most guesses."""
    return absolute(x - y) <= absolute(y) * (2 * case.rules.tolerance + NEARLY)


def slips_of_scalar(case: WrongAnswer, given: Real, wanted: Real) -> Iterator[Slip]:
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


def slips_of_near_miss(case: WrongAnswer) -> Iterator[Slip]:
    rounded = case.rules.kind is not Kind.INTEGER and case.has_rounded_decimal()
    if rounded and case.comparison(NEARLY).difference() is None:
        yield slip(
            "rounding", "Did you round too early?" if case.rules.tolerance else "Give the exact value."
        )
