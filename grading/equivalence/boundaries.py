"""Points on the boundary of an indicator where no fraction lies, as that of 1[x > ln(2)] is."""

from contextlib import suppress

from flint import arb, fmpq

from grading.arithmetic.effort import Budget, Precision, working_at
from grading.arithmetic.matrices import entries
from grading.arithmetic.programs import Point, Program
from grading.arithmetic.reals import Real

_WIDTH = arb(2) ** -700  # so narrow that a careful evaluation takes the switch there for zero
_MOST_STEPS = 12


def irrational_root(switch: Program, start: Point, name: str, near: fmpq, budget: Budget) -> arb | None:
    """A narrow ball beside `near`, in which the switch changes sign. None if `near` is the root itself."""

    def height(x: Real) -> arb:
        return arb(entries(switch({**start, name: x}, Precision.CAREFUL, budget))[0])

    with working_at(Precision.CAREFUL), suppress(ArithmeticError):
        if height(near).contains(0):
            return None
        root = arb(near).mid()
        step = (abs(root) + 1) * arb(2) ** -300
        for _ in range(_MOST_STEPS):  # Newton's method
            here = height(root)
            shift = (here * step / (height((root + step).mid()) - here)).mid()
            if not abs(shift) < abs(arb(near)) / 100:
                return None
            root = (root - shift).mid()
            if abs(shift) < _WIDTH:
                is_crossed = height((root - _WIDTH).mid()) * height((root + _WIDTH).mid()) < 0
                return root + arb(0, _WIDTH) if is_crossed else None
    return None
