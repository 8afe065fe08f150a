"""A platform's keys. They are kept in the database, so that a class's launches make one request in all."""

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
BETWEEN_REQUESTS = timedelta(seconds=15)  # since anyone can send a token that names an unknown key


class KeySet(msgspec.Struct):
    keys: list[dict[str, Any]]


def fetch_keys(url: str) -> list[dict[str, Any]]:
    return request("GET", url).read_as(KeySet).keys


def public_key(platform: Platform, key_id: str | None) -> jwt.PyJWK | None:
    """Raises `PlatformError` if the key is not known, and the platform cannot be asked."""
    if _find(platform, key_id) is None:
        _refresh(platform, unless_within=BETWEEN_REQUESTS)
    else:
        with suppress(PlatformError):  # the keys that we have will do
            _refresh(platform, unless_within=FRESH_FOR)
    return _find(platform, key_id)


def _refresh(platform: Platform, *, unless_within: timedelta) -> None:
    now, stored = timezone.now(), Platform.objects.filter(pk=platform.pk)
    if platform.keys_asked_at and platform.keys_asked_at > now - unless_within:
        return
    if stored.filter(Q(keys_asked_at=None) | Q(keys_asked_at__lte=now - unless_within)).update(
        keys_asked_at=now
    ):
        platform.keys = fetch_keys(platform.keys_url)
        stored.update(keys=platform.keys)


def _find(platform: Platform, key_id: str | None) -> jwt.PyJWK | None:
    for key in platform.keys:
        if key.get("kid") == key_id:
            with suppress(jwt.PyJWTError):
                return jwt.PyJWK(key, ALGORITHM)
    return None
