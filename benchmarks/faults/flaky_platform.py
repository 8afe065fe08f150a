"""How the drill's learning system fails."""

import time
from concurrent.futures import Future
from itertools import count, cycle

from tests.support.stand_in_lms import Reply, Request, StandInLms

SLOW_SECONDS, HELD_SECONDS = 0.1, 60


class Failures:
    """Spoils every fifth request, in each of these ways in turn."""

    def __init__(self, lms: StandInLms) -> None:
        self.lms, self.failed = lms, 0
        self._numbers = count(1)
        self._pauses = iter([[("Retry-After", "1")]])  # only once, since each lasts until the next sweep
        self._ways = cycle(
            [self._slow, self._revoke, self._conflict, self._throttle, self._crash, self._hide]
        )
        self._held: Future[Request] | None = None

    def __call__(self, request: Request) -> Reply | None:
        if self._held and not self._held.done() and request.service == "scores":
            self._held.set_result(request)
            time.sleep(HELD_SECONDS)
            return Reply(504)
        if next(self._numbers) % 5:
            return None
        self.failed += 1
        return next(self._ways)(request)

    def hold_up_a_score(self) -> Future[Request]:
        """The next one that comes. The platform does not see it, and its sender is left waiting."""
        self._held = Future()
        return self._held

    def _slow(self, request: Request) -> None:
        time.sleep(SLOW_SECONDS)

    def _revoke(self, request: Request) -> Reply:
        return Reply(401, "This token has been revoked")

    def _conflict(self, request: Request) -> Reply:
        return Reply(409, "Refusing score with an earlier timestamp")

    def _throttle(self, request: Request) -> Reply:
        return Reply(429, "Too many requests", next(self._pauses, ()))

    def _crash(self, request: Request) -> Reply:
        return Reply(500)

    def _hide(self, request: Request) -> Reply:
        """Does what was asked, and says that it failed."""
        self.lms.usual_answer(request)
        return Reply(500)
