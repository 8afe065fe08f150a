"""Shares a web process's threads between courses, since a preview holds one for as long as its code runs.

An upload holds one while it is read, so the uploads of all courses share one more lane.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

PLACES = 3  # of a process's four threads, so that students' answers always find one free
USUAL_SECONDS = 30
LONG_SECONDS = 4
SECONDS_TO_FORGIVE = 60
UPLOADS = "uploads"


class Busy(Exception):
    def __init__(self) -> None:
        super().__init__("Other previews are still running. Try again in a moment.")


@dataclass
class Lane:
    """One course's previews: one runs, and one more may wait for it."""

    running: threading.Lock = field(default_factory=threading.Lock)
    places: int = 0
    slow_until: float = 0

    def may_enter(self, free_places: int) -> bool:
        """The last place is kept for a course that has none, and whose previews have been quick."""
        is_slow = time.monotonic() < self.slow_until
        if self.places:
            return self.places == 1 and free_places > 1 and not is_slow
        return free_places > (1 if is_slow else 0)


_lanes: defaultdict[int | str, Lane] = defaultdict(Lane)
_lock = threading.Lock()


@contextmanager
def turn_of(course_id: int) -> Iterator[float]:
    """Gives the seconds for which code may run: few in the last place, so that it is soon free again.

    Raises `Busy` if there is no place, or if those few were not enough.
    """
    with _place_for(course_id) as (lane, is_last):
        if not lane.running.acquire(timeout=LONG_SECONDS):
            raise Busy
        started = time.monotonic()
        try:
            yield LONG_SECONDS if is_last else USUAL_SECONDS
        finally:
            was_slow = time.monotonic() - started > LONG_SECONDS
            if was_slow:
                lane.slow_until = time.monotonic() + SECONDS_TO_FORGIVE
            lane.running.release()
        if is_last and was_slow:
            raise Busy


@contextmanager
def turn_to_upload() -> Iterator[None]:
    """Raises `Busy` sooner than take the last place, since the reading cannot be cut short."""
    with _place_for(UPLOADS) as (lane, is_last):
        if is_last or not lane.running.acquire(timeout=LONG_SECONDS):
            raise Busy
        try:
            yield
        finally:
            lane.running.release()


@contextmanager
def _place_for(owner: int | str) -> Iterator[tuple[Lane, bool]]:
    """The lane of a course or of the uploads, and whether this was the last place."""
    with _lock:
        lane = _lanes[owner]
        free_places = PLACES - sum(each.places for each in _lanes.values())
        if not lane.may_enter(free_places):
            raise Busy
        lane.places += 1
    try:
        yield lane, free_places == 1
    finally:
        with _lock:
            lane.places -= 1
