"""The life of one child: read a job, give up every privilege, do the job, reply."""

import os
import signal
from types import FrameType
from typing import NoReturn

import msgspec

from questions.drawing.code import line_in_template
from questions.drawing.dealing import draw_many, draw_one
from questions.format.problem import Problem
from questions.sandbox.confinement import NoSandbox, confine, limit_resources
from questions.sandbox.jobs import CPU_SECONDS_PER_VARIANT, WALL_SECONDS_PER_VARIANT, Reply, Request
from questions.sandbox.runner import STARTED


def serve(descriptor: int) -> NoReturn:
    channel = os.fdopen(descriptor, "r+b", buffering=0)
    request = msgspec.json.decode(channel.read(), type=Request)

    def reply(message: Reply) -> NoReturn:
        with os.fdopen(descriptor, "wb") as output:
            output.write(msgspec.json.encode(message))
        os._exit(0)

    def time_is_up(number: int, frame: FrameType | None) -> NoReturn:
        # Replies from here, because the author's code could swallow an exception.
        seconds = CPU_SECONDS_PER_VARIANT if number == signal.SIGPROF else WALL_SECONDS_PER_VARIANT
        message = f"The code was still running after {seconds} s on one variant. Is there an endless loop?"
        reply(Reply(problem=(line_in_template(frame), message)))

    signal.signal(signal.SIGPROF, time_is_up)
    signal.signal(signal.SIGALRM, time_is_up)
    refusal = _give_up_privileges()
    channel.write(STARTED)
    if refusal and not request.trusted:
        reply(Reply(problem=(1, refusal)))

    variants = []
    try:
        _restart_timers()
        if request.one:
            variants.append(draw_one(request.one))
        if request.many:
            variants.extend(draw_many(request.many, before_each=_restart_timers))
    except Problem as problem:
        reply(Reply(problem=(problem.line, problem.message)))
    reply(Reply(variants))


def _give_up_privileges() -> str | None:
    """Returns why the process could not be confined, if it could not."""
    null = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):  # 0 is the server's control socket, and 2 is the operator's log
        os.dup2(null, standard)
    os.environ.clear()
    limit_resources()
    try:
        confine()
    except NoSandbox as reason:
        return (
            f"This system has no sandbox for question code ({reason}). Run Mockterm on Linux 5.13 or later "
            "with libseccomp, or ask the operator to load the file from the command line."
        )
    return None


def _restart_timers() -> None:
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_PER_VARIANT)
    signal.setitimer(signal.ITIMER_REAL, WALL_SECONDS_PER_VARIANT)
