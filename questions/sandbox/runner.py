"""Hands jobs to the fork server, which is started when first needed and ends with this process."""

import os
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path

import msgspec

from questions.format.problem import Problem
from questions.sandbox.jobs import (
    MAX_REPLY_BYTES,
    ORDER,
    RECEIVED,
    STARTED,
    Checked,
    DrawMany,
    DrawOne,
    Patience,
    Reply,
    Request,
)

ENVIRONMENT = {
    "PYTHONPATH": str(Path(__file__).parents[2]),
    "PYTHONHASHSEED": "0",  # so that a seed gives the same variant in every process
    "PYTHONUTF8": "1",
    "HOME": os.path.expanduser("~"),  # noqa: PTH111 - ziamath needs one, even for a user with no name
    "OPENBLAS_NUM_THREADS": "1",
    "SYMPY_GROUND_TYPES": "python",
}
USUAL_PATIENCE = Patience()
SECONDS_TO_START = 120
MAX_MESSAGE_LENGTH = 2000


class SandboxFailed(Exception):
    """The sandbox itself failed, through no fault of the author's."""


class Overran(Problem):
    """The code was stopped before it gave a result."""


class ForkServer:
    def __init__(self) -> None:
        self.owner = os.getpid()
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "questions.sandbox.server"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=self.log,
                env=ENVIRONMENT,
                cwd="/",
                start_new_session=True,
            )

    @property
    def usable(self) -> bool:
        return self.owner == os.getpid() and self.process.poll() is None

    def exchange(self, request: Request, *, plots: bool, graphs: bool) -> bytes:
        """What a fresh child replies. The server never sees the request."""
        child, theirs = socket.socketpair()
        child.settimeout(SECONDS_TO_START + request.patience.wall_per_job)
        try:
            with child, theirs, child.makefile("rb") as output:
                order = ORDER.pack(plots, graphs, request.patience.wall_per_job)
                socket.send_fds(self.control, [order], [theirs.fileno()])
                # macOS may discard a socket that is closed on its way, so wait for the child to have it.
                # The server never writes, so its socket is ready only once it has died.
                if child not in wait([child, self.control], SECONDS_TO_START):
                    raise self._failure(b"")
                theirs.close()
                output.read(len(RECEIVED))
                child.sendall(msgspec.json.encode(request))
                child.shutdown(socket.SHUT_WR)
                data = output.read(len(STARTED) + MAX_REPLY_BYTES + 1)
        except OSError as error:
            raise self._failure(str(error).encode()) from error
        if not data.startswith(STARTED):
            raise self._failure(data)
        return data.removeprefix(STARTED)

    def _failure(self, complaint: bytes) -> SandboxFailed:
        """Names the cause: the server's last words if it has died, and else the child's."""
        with suppress(subprocess.TimeoutExpired):
            status = self.process.wait(timeout=1)
            log = os.pread(self.log.fileno(), 100_000, 0)
            complaint = log.strip() or f"It ended with status {status}.".encode()
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2] or "It gave no answer."
        return SandboxFailed(f"The process that runs question code failed. {cause}")


_server: ForkServer | None = None
_lock = threading.Lock()


def run(job: DrawOne | DrawMany, *, trusted: bool, patience: Patience = USUAL_PATIENCE) -> list[Checked]:
    """Raises `Problem` for a fault of the author's. Only trusted code runs where it cannot be confined."""
    request = (
        Request(trusted, patience, one=job)
        if isinstance(job, DrawOne)
        else Request(trusted, patience, many=job)
    )
    reply = _running_server().exchange(request, plots="plot(" in job.source, graphs="graph(" in job.source)
    variants = _read_reply(reply)
    if not variants and not (isinstance(job, DrawMany) and (job.known or not job.count)):
        raise Problem(1, "The question's code made no variant.")
    return variants


def _read_reply(data: bytes) -> list[Checked]:
    """The author's code could have written any of this, so it is only ever read as typed JSON."""
    if len(data) > MAX_REPLY_BYTES:
        raise Problem(1, f"The question's code made more than {MAX_REPLY_BYTES // 1024**2} MB of output.")
    try:
        reply = msgspec.json.decode(data, type=Reply)
    except (ValueError, RecursionError) as error:
        raise Overran(1, "The question's code ran out of time or memory, or ended its process.") from error
    if reply.problem:
        line, message = reply.problem
        raise (Overran if reply.overran else Problem)(line, message.replace("\0", "")[:MAX_MESSAGE_LENGTH])
    return reply.variants


def _running_server() -> ForkServer:
    global _server
    with _lock:
        if _server is None or not _server.usable:
            try:
                _server = ForkServer()
            except OSError as error:
                raise SandboxFailed(f"The process that runs question code cannot start. {error}") from error
        return _server
