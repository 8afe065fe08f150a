"""Hands jobs to the fork server, which is started when first needed and ends with this process."""

import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import msgspec

from questions.format.problem import Problem
from questions.sandbox.jobs import MAX_REPLY_BYTES, Checked, DrawMany, DrawOne, Reply, Request

ENVIRONMENT = {
    "PYTHONPATH": str(Path(__file__).parents[2]),
    "PYTHONHASHSEED": "0",  # so that a seed gives the same variant in every process
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "SYMPY_GROUND_TYPES": "python",
}
STARTED = b"!"


class SandboxFailed(Exception):
    """Our failure, not the author's: the job never started."""


class ForkServer:
    def __init__(self) -> None:
        self.owner = os.getpid()
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "questions.sandbox.server"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=ENVIRONMENT,
                cwd="/",
                start_new_session=True,
            )

    @property
    def usable(self) -> bool:
        return self.owner == os.getpid() and self.process.poll() is None

    def connect(self, *, plots: bool) -> socket.socket:
        """A socket to a fresh child. The server never sees what is sent over it."""
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self.control, [b"p" if plots else b"-"], [theirs.fileno()])
        return ours


_server: ForkServer | None = None
_lock = threading.Lock()


def run(job: DrawOne | DrawMany, *, trusted: bool) -> list[Checked]:
    """Raises `Problem` for a fault of the author's. Only trusted code runs where it cannot be confined."""
    request = Request(trusted, one=job) if isinstance(job, DrawOne) else Request(trusted, many=job)
    try:
        with _running_server().connect(plots="plot(" in job.source) as child, child.makefile("rb") as output:
            child.sendall(msgspec.json.encode(request))
            child.shutdown(socket.SHUT_WR)
            started, data = output.read(1), output.read(MAX_REPLY_BYTES + 1)
    except OSError as error:
        raise SandboxFailed(str(error)) from error
    if started != STARTED:
        raise SandboxFailed("The process that runs question code did not start.")
    if len(data) > MAX_REPLY_BYTES:
        raise Problem(1, f"The question's code made more than {MAX_REPLY_BYTES // 1024**2} MB of output.")
    try:
        reply = msgspec.json.decode(data, type=Reply)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Problem(1, "The question's code ran out of time or memory, or ended its process.") from error
    if reply.problem:
        raise Problem(*reply.problem)
    return reply.variants


def _running_server() -> ForkServer:
    global _server
    with _lock:
        if _server is None or not _server.usable:
            _server = ForkServer()
        return _server
