"""A platform's keys. They are kept in the database, so that a class's launches make one request in all."""

import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

import jwt
import msgspec
from django.db.models import Q
from django.utils import timezone

from campus.models import Platform
from campus.platforms.client import PlatformError, request
from campus.platforms.signing_keys import ALGORITHM

FRESH_FOR = timedelta(minutes=10)  # a key that the platform has withdrawn works for as long
LONGEST_WAIT = timedelta(seconds=2)
BETWEEN_REQUESTS = timedelta(seconds=15)  # since anyone can send a token that names an unknown key


class KeySet(msgspec.Struct):
    keys: list[dict[str, Any]]


def fetch_keys(url: str) -> list[dict[str, Any]]:
    return request("GET", url).read_as(KeySet).keys


def public_key(platform: Platform, key_id: str | None) -> jwt.PyJWK | None:
    """Raises `PlatformError` if the key is not known, and the platform cannot be asked."""
    if _find(platform, key_id) is None:
        _refresh(platform, unless_within=BETWEEN_REQUESTS)
        _await_keys(platform)
    else:
        with suppress(PlatformError):  # the keys that we have will do
            _refresh(platform, unless_within=FRESH_FOR)
    return _find(platform, key_id)


def _refresh(platform: Platform, *, unless_within: timedelta) -> None:
    now, stored = timezone.now(), Platform.objects.filter(pk=platform.pk)
    due = stored.filter(Q(keys_asked_at=None) | Q(keys_asked_at__lte=now - unless_within))
    if not (due.exists() and due.update(keys_asked_at=now, is_fetching_keys=True)):
        return
    try:
        platform.keys = fetch_keys(platform.keys_url)
    finally:
        stored.update(keys=platform.keys, is_fetching_keys=False)


def _await_keys(platform: Platform) -> None:
    """Another launch may be fetching the new key, as when a class arrives together."""
    fetching = Platform.objects.filter(pk=platform.pk, is_fetching_keys=True)
    while fetching.filter(keys_asked_at__gt=timezone.now() - LONGEST_WAIT).exists():
        time.sleep(0.05)
    platform.refresh_from_db(fields=["keys"])


def _find(platform: Platform, key_id: str | None) -> jwt.PyJWK | None:
    for key in platform.keys:
        if key.get("kid") == key_id:
            with suppress(jwt.PyJWTError):
                return jwt.PyJWK(key, ALGORITHM)
    return None
