"""How hard to look: the working precision, and the budget of work that bounds every evaluation."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from enum import IntEnum

from flint import ctx

_FLINT = threading.RLock()  # flint has one precision for the whole process


class Precision(IntEnum):
    """In bits. A point is tried at the next level only when the one before cannot tell."""

    QUICK = 192
    CAREFUL = 1024
    DEEP = 4096


QUICK = Precision.QUICK  # for inner loops, where looking up a member is slow


@contextmanager
def working_at(precision: Precision) -> Iterator[None]:
    with _FLINT:
        outer, ctx.prec = ctx.prec, int(precision)
        try:
            yield
        finally:
            ctx.prec = outer


class Exhausted(Exception):
    """The budget is spent."""


class TooMuchWork(Exception):
    """An allowance is spent. Unlike `Exhausted`, it passes through the grader to whoever set that."""


class Allowance:
    """A limit that all the budgets within a block share."""

    GLANCE = 12_000  # over ten times what it takes to read the longest of ordinary answers

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise TooMuchWork


_allowance: ContextVar[Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def allowing(allowance: Allowance) -> Iterator[None]:
    """Raises `TooMuchWork` once the block has spent it."""
    token = _allowance.set(allowance)
    try:
        yield
    finally:
        _allowance.reset(token)


def at_a_glance() -> AbstractContextManager[None]:
    """For reading an answer only to show it, or to count it. No mark may depend on this."""
    return allowing(Allowance(Allowance.GLANCE))


def spend_on_parsing(tokens: int) -> None:
    """Only an allowance pays for this. A few characters, such as ⑴, stand for several tokens each."""
    if allowance := _allowance.get():
        allowance.spend(4 * tokens)


class Budget:
    """Counts work instead of time, so that a busy machine gives the same verdict as an idle one."""

    WHOLE = 400_000  # a unit is about one multiplication
    PRICE = {Precision.CAREFUL: 5, Precision.DEEP: 30}

    def __init__(self, units: int = WHOLE) -> None:
        self.left = units
        self._allowance = _allowance.get()

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise Exhausted
        if self._allowance:
            self._allowance.spend(units)
