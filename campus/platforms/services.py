"""Calls a platform's gradebook and roster services. Access tokens stay in this process's memory."""

from http import HTTPStatus
from typing import Any

import msgspec
from django.core.cache import caches

from campus.models import Platform
from campus.platforms.client import PlatformError, Reply, request
from campus.platforms.signing_keys import signed


class AccessToken(msgspec.Struct):
    access_token: str
    expires_in: float = 3600


def call(platform: Platform, scope: str, method: str, url: str, **options: Any) -> Reply:
    """Raises `PlatformError`. A token that has been revoked is replaced."""
    cache, name = caches["process"], f"lti-token:{platform.pk}:{scope}"
    if token := cache.get(name):
        try:
            return request(method, url, token=token, **options)
        except PlatformError as error:
            if error.status != HTTPStatus.UNAUTHORIZED:
                raise
            cache.delete(name)
    new = _new_token(platform, scope)
    cache.set(name, new.access_token, new.expires_in - 60)
    return request(method, url, token=new.access_token, **options)


def _new_token(platform: Platform, scope: str) -> AccessToken:
    """For one scope, since Moodle silently leaves out any of several that it will not grant."""
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": signed(
            {"iss": platform.client_id, "sub": platform.client_id, "aud": platform.token_url}
        ),
        "scope": scope,
    }
    try:
        return request("POST", platform.token_url, data=form).read_as(AccessToken)
    except PlatformError as error:
        raise PlatformError(f"It gave us no access. {error}", retry_after=error.retry_after) from None
