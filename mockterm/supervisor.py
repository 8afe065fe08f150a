"""Keeps several services running as child processes, and stops them all together."""

import gc
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Self

from mockterm.process_names import name_this_process
from mockterm.services import release_database

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
SECONDS_TO_STOP = 4


class Supervisor:
    """Runs services as forked children, which start at once and share the memory of what is imported."""

    def __init__(self) -> None:
        self.children: dict[BaseProcess, Callable[[], None]] = {}

    def __enter__(self) -> Self:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.default_int_handler)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        for child in self.children:
            child.terminate()
        deadline = time.monotonic() + SECONDS_TO_STOP
        for child in self.children:
            child.join(max(0, deadline - time.monotonic()))
            _kill_with_descendants(child)
        return kind is KeyboardInterrupt

    def start(self, name: str, service: Callable[[], None]) -> None:
        release_database()
        gc.freeze()
        child = multiprocessing.get_context("fork").Process(target=_run, args=(name, service), name=name)
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)  # else a Ctrl-C in mid-fork is lost
        try:
            child.start()
            self.children[child] = service
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    def watch(self) -> None:
        while True:
            time.sleep(1)
            for child in [child for child in self.children if not child.is_alive()]:
                logger.warning("The %s stopped with code %s. Starting it again.", child.name, child.exitcode)
                _kill_with_descendants(child)
                self.start(child.name, self.children.pop(child))


def _run(name: str, service: Callable[[], None]) -> None:
    os.setsid()  # Ctrl-C reaches only the supervisor, which stops its children in good order
    name_this_process(name)
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    service()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os.killpg(0, signal.SIGKILL)


def _kill_with_descendants(child: BaseProcess) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid or 0, signal.SIGKILL)
