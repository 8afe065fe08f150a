"""Sends one score, and decides what to do if it is not taken.

Each try is stamped with the time, later than the last, in the update that checks that its score is still the
newest. A platform refuses an older stamp, so a request that was held up can never replace a newer score.
"""

from datetime import timedelta
from http import HTTPStatus
from math import isclose

from django.db.models import QuerySet
from django.utils import timezone

from campus.models import Delivery, Platform
from campus.platforms.client import PlatformError
from campus.scores.gradebook import post_score, share_held

BETWEEN_STAMPS = timedelta(seconds=1)  # Moodle compares whole seconds
LONGEST_WAIT = timedelta(minutes=30)
# A refusal may come from a firewall or from an activity that is not published yet, so it is tried again too.
WAIT_AFTER_REFUSAL = timedelta(hours=4)
REFUSALS_TO_TRY_AGAIN = 18  # three days
WORTH_REPEATING = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT)


def due_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def deliver(platform: Platform, delivery: Delivery) -> None:
    """Raises `PlatformError` if the fault is the whole platform's. Any other is noted on the delivery."""
    unchanged = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
    if delivery.stamped_at and timezone.now() < delivery.stamped_at + BETWEEN_STAMPS:
        unchanged.update(due_at=delivery.stamped_at + BETWEEN_STAMPS)
        return
    try:
        if (held := _teachers_grade(platform, delivery)) is not None:
            problem = f"The gradebook has {held:.1%}, which did not come from here."
            unchanged.update(state=Delivery.State.OVERRIDDEN, due_at=None, problem=problem)
        else:
            _send(platform, delivery, unchanged)
    except PlatformError as error:
        _put_off(delivery, unchanged, error)
        if _is_outage(error):
            raise


def send_again(deliveries: QuerySet[Delivery], *, overwrite: bool = False) -> int:
    """Returns how many will be. A teacher's own grade is replaced only with `overwrite`."""
    return deliveries.exclude(state=Delivery.State.WITHDRAWN).update(
        state=Delivery.State.WAITING, due_at=timezone.now(), tries=0, problem="", overwrites=overwrite
    )


def _teachers_grade(platform: Platform, delivery: Delivery) -> float | None:
    if not delivery.column.is_read_first or delivery.overwrites:
        return None
    held = share_held(platform, delivery)
    if held is None or any(
        isclose(held, ours, abs_tol=0.001) for ours in [*delivery.offered, delivery.share]
    ):
        return None
    return held


def _send(platform: Platform, delivery: Delivery, unchanged: QuerySet[Delivery]) -> None:
    now, offered = timezone.now(), sorted({*delivery.offered, delivery.share})
    if not unchanged.filter(stamped_at=delivery.stamped_at).update(stamped_at=now, offered=offered):
        return
    post_score(platform, delivery, now.isoformat(timespec="milliseconds"), is_first=not delivery.offered)
    Delivery.objects.filter(pk=delivery.pk, stamped_at=now).update(sent=str(delivery), sent_at=now)
    unchanged.update(state=Delivery.State.SENT, due_at=None, problem="", overwrites=False)


def _put_off(delivery: Delivery, unchanged: QuerySet[Delivery], error: PlatformError) -> None:
    now, was_refused = timezone.now(), delivery.state == Delivery.State.REFUSED
    if _is_refusal(error):
        tries = delivery.tries + 1 if was_refused else 1
        due_at = now + WAIT_AFTER_REFUSAL if tries <= REFUSALS_TO_TRY_AGAIN else None
        unchanged.update(state=Delivery.State.REFUSED, tries=tries, due_at=due_at, problem=str(error))
    else:
        due_at = now + doubling_wait(delivery.tries, LONGEST_WAIT)
        unchanged.update(
            state=Delivery.State.WAITING, tries=delivery.tries + 1, due_at=due_at, problem=str(error)
        )


def doubling_wait(failures: int, longest: timedelta) -> timedelta:
    return min(timedelta(seconds=2 ** min(failures, 20)), longest)


def _is_outage(error: PlatformError) -> bool:
    """Not a 500, which is Moodle's answer for one locked grade."""
    if error.status is None or error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return True
    return error.status > HTTPStatus.INTERNAL_SERVER_ERROR


def _is_refusal(error: PlatformError) -> bool:
    if _is_outage(error) or error.status in WORTH_REPEATING:
        return False
    return error.status in range(400, 500)
