"""The life of one child: read a job, give up every privilege, do the job, reply."""

import os
import signal
import time
import traceback
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from types import FrameType
from typing import NoReturn

import msgspec
from math_core import LatexError

from questions.drawing.code import line_in_template
from questions.drawing.draws import draw_many, draw_one
from questions.format.problem import Problem
from questions.markup import render_markdown
from questions.sandbox.confinement import NoSandbox, confine, limit_resources
from questions.sandbox.jobs import RECEIVED, STARTED, Checked, Patience, Reply, Request
from questions.sizes import check_variant_size

LONG_TEXT = 4000  # characters, below which a text is quick to render wherever that is done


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
    if many := request.many:
        variants = _within(many.seconds, draw_many(many, restart_timers))
        return [_small_enough(variant, many.source) for variant in variants]
    if one := request.one:
        return [_small_enough(draw_one(one, restart_timers), one.source)]
    return []


def _small_enough(variant: Checked, source: str) -> Checked:
    """Measured here first, so that one that is too large costs the web server and the worker nothing."""
    check_variant_size(variant.content, source)
    with suppress(LatexError):  # which is reported when it is rendered in earnest
        check_variant_size(variant.content.converted(_rendered_if_long), source)
    return variant


def _rendered_if_long(text: str) -> str:
    return render_markdown(text) if len(text) > LONG_TEXT else text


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
