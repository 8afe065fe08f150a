"""Interrupts a run of the block that is stuck inside one step, and leaves nothing of it behind."""

import gc
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import TypeVar

import mpmath
import numpy as np
import sympy
from sympy.core.cache import clear_cache
from sympy.core.parameters import global_parameters

SECONDS_BETWEEN_INTERRUPTS = 0.1  # since the code that it lands in may swallow one

Result = TypeVar("Result")


class OutOfTime(BaseException):
    """Not an `Exception`, which the author's code or sympy's might catch."""


def within(seconds: float, work: Callable[[], Result]) -> Result:
    """What `work` returns. Raises `OutOfTime` if it was interrupted, even if it then went on to the end."""
    was_interrupted = False

    def interruptible() -> Result:
        return work()

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal was_interrupted
        if _may_interrupt(frame, interruptible.__code__):
            was_interrupted = True
            raise OutOfTime

    with _collector_paused(), _settings_restored(), _lost_interrupts_unreported():
        signal.signal(signal.SIGVTALRM, interrupt)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, SECONDS_BETWEEN_INTERRUPTS)
        try:
            return interruptible()
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            if was_interrupted:
                clear_cache()  # which may hold what came of a swallowed interrupt
                raise OutOfTime


def _may_interrupt(frame: FrameType | None, work: CodeType) -> bool:
    """Only inside the work, and not in an import, which would leave a module half made."""
    for caller, _ in traceback.walk_stack(frame):
        if caller.f_code is work:
            return True
        if caller.f_code.co_name == "<module>" and "__spec__" in caller.f_globals:
            return False
    return False


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The time that a collection takes depends on the rest of the process, and not on the work."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def _settings_restored() -> Iterator[None]:
    """An interrupt may land between a library's changing one of these and its changing it back."""
    with mpmath.workprec(mpmath.mp.prec), sympy.evaluate(global_parameters.evaluate), np.errstate():
        yield


@contextmanager
def _lost_interrupts_unreported() -> Iterator[None]:
    """Python reports an exception in a finaliser or a weak reference's callback, and then carries on."""
    report = sys.unraisablehook

    def report_others(lost: "sys.UnraisableHookArgs") -> None:
        if lost.exc_type is not OutOfTime:
            report(lost)

    sys.unraisablehook = report_others
    try:
        yield
    finally:
        sys.unraisablehook = report
