"""Limits previews, which come with every few keystrokes. The rate is in ACCOUNT_RATE_LIMITS."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.core import ratelimit
from django.core.cache import caches
from django.http import HttpRequest, JsonResponse
from django.http.response import HttpResponseBase

BATCH = 50


def limit_previews(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Goes below the decorator that requires signing in."""

    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not _take_preview(request):
            return JsonResponse({"refused": "Too many previews. Wait a minute."}, status=429)
        return view(request, *args, **kwargs)

    return limited


def _take_preview(request: HttpRequest) -> bool:
    """Asking the shared limit costs more than a preview, so each process draws on it in batches."""
    cache, key = caches["process"], f"previews-left:{request.user.pk}"
    left = cache.get(key, BATCH)
    if not left:
        if not ratelimit.consume(request, action="batch_of_previews"):
            return False
        left = BATCH
    cache.set(key, left - 1, timeout=60)
    return True
