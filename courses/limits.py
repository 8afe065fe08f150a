"""Limits previews, which come with every few keystrokes. The rate is in ACCOUNT_RATE_LIMITS."""

from allauth.core import ratelimit
from django.core.cache import caches
from django.http import HttpRequest

BATCH = 50


def take_preview(request: HttpRequest) -> bool:
    """Asking the shared limit costs more than a preview, so each process draws on it in batches."""
    cache, key = caches["process"], f"previews-left:{request.user.pk}"
    left = cache.get(key, BATCH)
    if not left:
        if not ratelimit.consume(request, action="batch_of_previews"):
            return False
        left = BATCH
    cache.set(key, left - 1, timeout=60)
    return True
