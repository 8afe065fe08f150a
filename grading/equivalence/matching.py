"""Whether two values match. Each function answers for certain, or raises Unsure."""

from collections.abc import Sequence

from flint import arb, ctx, fmpq

from grading.arithmetic import reals
from grading.arithmetic.matrices import Matrix, Value, entries
from grading.arithmetic.reals import ONE, ZERO, Real, Unsure, absolute, is_infinite, sign
from grading.parts import Kind

TRUSTED_SHARE = 2 / 3  # overlapping balls count as equal if this much of the precision has survived


def values_match(given: Value, wanted: Value, kind: Kind, tolerance: fmpq) -> bool:
    """The shapes are known to be compatible."""
    if kind is not Kind.DIRECTION and not isinstance(given, Matrix) and not isinstance(wanted, Matrix):
        return close(given, wanted, tolerance)
    if kind is Kind.SET:
        return len(pair_up(entries(given), entries(wanted), tolerance)) == len(entries(wanted))
    if kind is Kind.DIRECTION:
        return _parallel(entries(given), entries(wanted), tolerance)
    doubt = False
    for ours, theirs in zip(entries(given), entries(wanted), strict=True):
        try:
            if not close(ours, theirs, tolerance):
                return False
        except Unsure:
            doubt = True  # a later entry may still settle it
    if doubt:
        raise Unsure
    return True


def close(given: Real, wanted: Real, tolerance: fmpq) -> bool:
    """Within the relative tolerance, its edge included."""
    if given == wanted:
        return True
    if is_infinite(given) or is_infinite(wanted):
        return False
    return (
        _at_most(absolute(given - wanted), absolute(wanted) * tolerance)
        if tolerance
        else equal(given, wanted)
    )


def equal(x: Real, y: Real) -> bool:
    difference = x - y
    if isinstance(difference, fmpq):
        return not difference
    if not difference.contains(0):
        return False
    accuracy = min(arb(x).rel_accuracy_bits(), arb(y).rel_accuracy_bits())
    if accuracy < ctx.prec * TRUSTED_SHARE and not difference.is_zero():
        raise Unsure
    return True


def _at_most(x: Real, y: Real) -> bool:
    return bool(x <= y) or equal(x, y)


def pair_up(given: Sequence[Real], wanted: Sequence[Real], tolerance: fmpq) -> dict[int, int]:
    """The largest one-to-one matching, as {position in wanted: position in given}."""
    fits = [[j for j, member in enumerate(wanted) if close(value, member, tolerance)] for value in given]
    partners: dict[int, int] = {}

    def place(i: int, tried: set[int]) -> bool:
        for j in fits[i]:
            if j not in tried:
                tried.add(j)
                if j not in partners or place(partners[j], tried):
                    partners[j] = i
                    return True
        return False

    for i in range(len(given)):
        place(i, set())
    return partners


def _parallel(given: Sequence[Real], wanted: Sequence[Real], tolerance: fmpq) -> bool:
    """Whether some non-zero multiple of `wanted` is within the tolerance of `given`, entry by entry."""
    ratios = []
    for ours, theirs in zip(given, wanted, strict=True):
        if bool(sign(ours)) != bool(sign(theirs)):
            return False
        if theirs != ZERO:
            ratios.append(reals.divide(ours, theirs))
    if len({sign(ratio) for ratio in ratios}) > 1:
        return False
    sizes = sorted(map(absolute, ratios), key=lambda size: arb(size).mid())
    return not sizes or _at_most(sizes[-1] * (ONE - tolerance), sizes[0] * (ONE + tolerance))
