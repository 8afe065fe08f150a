"""The fork server: imports the libraries once, forks a child for each job, and kills those that overstay."""

import gc
import os
import select
import signal
import socket
import time

from questions.drawing.figures import load_matplotlib
from questions.drawing.graphs.lettering import load_ziamath
from questions.drawing.warm_up import warm_up
from questions.sandbox.child import serve
from questions.sandbox.jobs import ORDER


def main() -> None:
    control = socket.socket(fileno=0)
    deadlines: dict[int, float] = {}
    # It ends with its parent, not before: a child stopped by a restart would look like the author's fault.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    warm_up()
    gc.set_threshold(20_000)  # a draw makes a great many objects, and few cycles
    while True:
        if select.select([control], [], [], 0.5 if deadlines else None)[0]:
            order, descriptors, _, _ = socket.recv_fds(control, ORDER.size, 1)
            if not order:
                break
            plots, graphs, seconds = ORDER.unpack(order)
            if plots:
                load_matplotlib()
            if graphs:
                load_ziamath()
            gc.freeze()  # so that children share what is loaded, and never search it for garbage
            deadlines[_fork(descriptors[0])] = time.monotonic() + seconds
        for pid, deadline in list(deadlines.items()):
            if os.waitpid(pid, os.WNOHANG)[0]:
                del deadlines[pid]
            elif time.monotonic() > deadline:
                os.kill(pid, signal.SIGKILL)
    for pid in deadlines:
        os.kill(pid, signal.SIGKILL)


def _fork(descriptor: int) -> int:
    if pid := os.fork():
        os.close(descriptor)
        return pid
    try:
        serve(descriptor)
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
