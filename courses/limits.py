"""The rate limits that a whole class meets at once. The rates are in ACCOUNT_RATE_LIMITS."""

from allauth.core import ratelimit
from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest

from courses.access import signed_in_user

BATCH = 50


def take_join(request: HttpRequest) -> bool:
    """Counts one try at a join code, and says whether it is within the limit.

    allauth refuses whoever waits a second for a counter, so an address's limit is split over several.
    """
    lane = signed_in_user(request).pk % settings.JOIN_LANES
    return bool(ratelimit.consume(request, action=f"join_course_{lane}"))


def take_preview(request: HttpRequest, user_id: str) -> bool:
    """Counts one preview, and says whether it is within the limit.

    Asking the shared limit costs more than a preview, so each process draws on it in batches.
    """
    cache, key = caches["process"], f"previews-left:{user_id}"
    left = cache.get(key, BATCH)
    if not left:
        if not ratelimit.consume(request, action="batch_of_previews", key=user_id):
            return False
        left = BATCH
    cache.set(key, left - 1, timeout=60)
    return True
