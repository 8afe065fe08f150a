"""Sends one score, and decides what to do if it is not taken.

Each try is stamped with the time, later than the last, in the update that checks that its score is still the
newest. A platform refuses an older stamp, so a request that was held up can never replace a newer score.
"""

from datetime import timedelta
from http import HTTPStatus
from math import isclose

from django.db.models import QuerySet
from django.utils import timezone

from campus.digests import digest_of_identity
from campus.models import Delivery, EarlierWork, Platform
from campus.platforms.client import PlatformError
from campus.scores.gradebook import post_score, share_held

BETWEEN_STAMPS = timedelta(seconds=1)  # Moodle compares whole seconds
LONGEST_WAIT = timedelta(minutes=30)
# A refusal may come from a firewall or from an activity that is not published yet, so it is tried again too.
WAIT_AFTER_REFUSAL = timedelta(hours=4)
REFUSALS_TO_TRY_AGAIN = 18  # three days
WORTH_REPEATING = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT)
LIKELY_CAUSES = {  # Moodle often gives no reason
    400: "They may not be a student there.",
    404: "The activity may have been deleted.",
    422: "They may not be a student there, or the course may have ended.",
    500: "The grade may be locked.",
}


def due_deliveries() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def deliver(platform: Platform, delivery: Delivery) -> None:
    """Raises `PlatformError` if the fault is the whole platform's. Any other is noted on the delivery."""
    # Whatever changes a delivery changes when it is due, and this then matches nothing.
    if_still_newest = Delivery.objects.filter(pk=delivery.pk, due_at=delivery.due_at)
    if delivery.stamped_at and timezone.now() < delivery.stamped_at + BETWEEN_STAMPS:
        if_still_newest.update(due_at=delivery.stamped_at + BETWEEN_STAMPS)
        return
    if delivery.is_approved:  # staff have settled it, for later scores too
        _work_in_other_accounts(platform, delivery).delete()
    try:
        if not delivery.is_approved and (reason := _reason_to_hold(platform, delivery)):
            if_still_newest.update(state=Delivery.State.HELD, due_at=None, problem=reason)
        else:
            _send(platform, delivery, if_still_newest)
    except PlatformError as error:
        _put_off(delivery, if_still_newest, error)
        if _is_outage(error):
            raise


def send_again(deliveries: QuerySet[Delivery], *, approve: bool = False) -> int:
    """Returns how many will be. One that is held back is held again, unless staff `approve`."""
    return deliveries.exclude(state=Delivery.State.WITHDRAWN).update(
        state=Delivery.State.WAITING, due_at=timezone.now(), tries=0, problem="", is_approved=approve
    )


def withdraw(deliveries: QuerySet[Delivery]) -> None:
    """Nothing is sent for them, so the gradebook keeps whatever it has."""
    deliveries.update(state=Delivery.State.WITHDRAWN, due_at=None, problem="")


def _work_in_other_accounts(platform: Platform, delivery: Delivery) -> QuerySet[EarlierWork]:
    digest = digest_of_identity(platform.issuer, delivery.member.subject)
    earlier = EarlierWork.objects.filter(digest=digest, exam=delivery.column.exam_id)
    return earlier.exclude(user__enrolments=delivery.member.enrolment_id)


def _reason_to_hold(platform: Platform, delivery: Delivery) -> str:
    if _work_in_other_accounts(platform, delivery).exists():
        return "They began this in an earlier account, which they deleted or unlinked."
    held = share_held(platform, delivery) if delivery.column.is_read_first else None
    ours = [*delivery.offered, delivery.share]
    if held is not None and not any(isclose(held, each, abs_tol=0.001) for each in ours):
        return f"The gradebook has {held:.1%}, which did not come from here."
    return ""


def _send(platform: Platform, delivery: Delivery, if_still_newest: QuerySet[Delivery]) -> None:
    now, offered = timezone.now(), sorted({*delivery.offered, delivery.share})
    if not if_still_newest.filter(stamped_at=delivery.stamped_at).update(stamped_at=now, offered=offered):
        return
    post_score(platform, delivery, now.isoformat(timespec="milliseconds"), is_first=not delivery.offered)
    Delivery.objects.filter(pk=delivery.pk, stamped_at=now).update(sent=str(delivery), sent_at=now)
    if_still_newest.update(state=Delivery.State.SENT, due_at=None, problem="", is_approved=False)


def _put_off(delivery: Delivery, if_still_newest: QuerySet[Delivery], error: PlatformError) -> None:
    now, was_refused = timezone.now(), delivery.state == Delivery.State.REFUSED
    problem = f"{error} {LIKELY_CAUSES.get(error.status or 0, '')}".strip()
    if _is_refusal(error):
        tries = delivery.tries + 1 if was_refused else 1
        due_at = now + WAIT_AFTER_REFUSAL if tries <= REFUSALS_TO_TRY_AGAIN else None
        if_still_newest.update(state=Delivery.State.REFUSED, tries=tries, due_at=due_at, problem=problem)
    else:
        due_at = now + doubling_wait(delivery.tries, LONGEST_WAIT)
        if_still_newest.update(
            state=Delivery.State.WAITING, tries=delivery.tries + 1, due_at=due_at, problem=problem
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
