"""The life of one child: read a job, give up every privilege, do the job, reply."""

import os
import signal
import time
import traceback
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from types import FrameType
from typing import NoReturn

import msgspec

from questions.drawing.code import line_in_template
from questions.drawing.draws import draw_many, draw_one
from questions.format.problem import Problem
from questions.sandbox.confinement import NoSandbox, confine, limit_resources
from questions.sandbox.jobs import RECEIVED, STARTED, Checked, Patience, Reply, Request


def serve(descriptor: int) -> NoReturn:
    channel = os.fdopen(descriptor, "r+b", buffering=0)
    channel.write(RECEIVED)
    try:
        request = msgspec.json.decode(channel.read(), type=Request)
        refusal = _give_up_privileges(request.patience)
    except Exception:
        channel.write(traceback.format_exc().encode())
        raise
    channel.write(STARTED)

    def reply(message: Reply) -> NoReturn:
        data = msgspec.json.encode(message)
        with os.fdopen(descriptor, "wb") as output:
            output.write(data)
        os._exit(0)

    def time_is_up(seconds: float, number: int, frame: FrameType | None) -> NoReturn:
        # Replies from here, because the author's code could swallow an exception.
        message = f"The code was still running after {seconds:g} s on one variant. Is there an endless loop?"
        reply(Reply(problem=(line_in_template(frame), message), overran=True))

    if refusal and not request.trusted:
        reply(Reply(problem=(1, refusal)))
    signal.signal(signal.SIGPROF, partial(time_is_up, request.patience.cpu_per_variant))
    signal.signal(signal.SIGALRM, partial(time_is_up, request.patience.wall_per_variant))
    try:
        reply(Reply(_draw(request)))
    except Problem as problem:
        reply(Reply(problem=(problem.line, problem.message.encode(errors="backslashreplace").decode())))
    except BaseException as error:
        reply(Reply(problem=(1, f"The question's code stopped with {error!r}.")))


def _draw(request: Request) -> list[Checked]:
    def restart_timers() -> None:
        signal.setitimer(signal.ITIMER_PROF, request.patience.cpu_per_variant)
        signal.setitimer(signal.ITIMER_REAL, request.patience.wall_per_variant)

    restart_timers()
    if request.many:
        return list(_within(request.many.seconds, draw_many(request.many, restart_timers)))
    return [draw_one(request.one, restart_timers)] if request.one else []


def _within(seconds: float | None, variants: Iterator[Checked]) -> Iterator[Checked]:
    started = time.monotonic()
    for variant in variants:
        if seconds is not None and time.monotonic() - started >= seconds:
            yield replace(variant, used_up_the_time=True)
            return
        yield variant


def _give_up_privileges(patience: Patience) -> str | None:
    """Returns why the process could not be confined, if it could not."""
    null = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):  # 0 is the server's control socket, and 2 is its log
        os.dup2(null, standard)
    os.environ.clear()
    limit_resources(patience.wall_per_job)
    try:
        confine()
    except NoSandbox as reason:
        return (
            f"This system has no sandbox for question code ({reason}), so code from the browser is refused. "
            "Run Mockterm on Linux 5.13 or later with libseccomp, or ask the operator to load the file with "
            "`mockterm sync`. On your own computer, start the demo with `--trust-edits`."
        )
    return None
