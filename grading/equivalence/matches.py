"""Whether two values match. Each function answers for certain, or raises Unsure."""

from collections.abc import Sequence

from flint import arb, ctx, fmpq

from grading.arithmetic import reals
from grading.arithmetic.matrices import Matrix, Value, entries
from grading.arithmetic.reals import ONE, ZERO, Real, Unsure, absolute, is_infinite, sign
from grading.parts import Kind

TRUSTED_SHARE = 2 / 3  # overlapping balls count as equal if this much of the precision has survived
NOISE = fmpq(1, 10**13)  # what floating point may leave of a zero, as a share of the largest entry
LOUDEST_NOISE = fmpq(1, 10**9)  # however large that entry is


def values_match(given: Value, wanted: Value, kind: Kind, tolerance: fmpq) -> bool:
    """Whether two values of compatible shapes match."""
    if kind is not Kind.DIRECTION and not isinstance(given, Matrix) and not isinstance(wanted, Matrix):
        return close(given, wanted, tolerance)
    typed, keyed = entries(given), entries(wanted)
    if tolerance:
        typed = without_noise(typed, keyed)
    if kind is Kind.SET:
        return len(pair_up(typed, keyed, tolerance)) == len(keyed)
    if kind is Kind.DIRECTION:
        return _parallel(typed, keyed, tolerance)
    doubt = False
    for ours, theirs in zip(typed, keyed, strict=True):
        try:
            if not close(ours, theirs, tolerance):
                return False
        except Unsure:
            doubt = True  # a later entry may still settle it
    if doubt:
        raise Unsure
    return True


def without_noise(given: list[Real], wanted: list[Real]) -> list[Real]:
    """The entries, with zero for the likes of 1e-17, unless the key has such tiny entries of its own."""
    if all(x > ZERO or x < ZERO for x in wanted):
        return given
    tiny = _largest(wanted) * NOISE * 10
    if any(ZERO < absolute(x) < tiny for x in wanted):
        return given
    noise = _largest(given) * NOISE
    return [ZERO if absolute(x) < noise and absolute(x) < LOUDEST_NOISE else x for x in given]


def _largest(values: list[Real]) -> arb:
    return max((arb(x).abs_lower() for x in values if not is_infinite(x)), default=arb(0))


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
