"""How hard to look: the working precision, and the budget of work that bounds every evaluation."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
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


class TooMuchForAGlance(Exception):
    """The work was given up early. This says nothing about the answer, unlike `Exhausted`."""


class Glance:
    """A small allowance that all the budgets of one reading share. Marking never has one."""

    WHOLE = 12_000

    def __init__(self) -> None:
        self.left = self.WHOLE

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise TooMuchForAGlance


_glance: ContextVar[Glance | None] = ContextVar("glance", default=None)


@contextmanager
def at_a_glance() -> Iterator[None]:
    """Allows the block the work that what people type needs. Past that it raises `TooMuchForAGlance`."""
    token = _glance.set(Glance())
    try:
        yield
    finally:
        _glance.reset(token)


def spend_on_parsing(tokens: int) -> None:
    """Only a glance pays for this. A few characters, such as ⑴, stand for several tokens each."""
    if glance := _glance.get():
        glance.spend(4 * tokens)


class Budget:
    """Counts work instead of time, so that a busy machine gives the same verdict as an idle one."""

    WHOLE = 400_000  # a unit is about one multiplication
    PRICE = {Precision.CAREFUL: 5, Precision.DEEP: 30}

    def __init__(self, units: int = WHOLE) -> None:
        self.left = units
        self._glance = _glance.get()

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise Exhausted
        if self._glance:
            self._glance.spend(units)
