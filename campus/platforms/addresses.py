"""Our addresses that a platform needs, and which of a platform's we will use."""

import re
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.urls import reverse

from campus.models import URL_LENGTH

_ADDRESS = re.compile(r"(https?://(?:[a-z\d._-]+|\[[a-f\d:]+\])(?::\d{1,5})?)(?:[/?][!-~]*)?", re.I | re.A)


class BadAddress(ValueError):
    """The message says what is wrong with it."""


class OwnAddresses(NamedTuple):
    login: str
    launch: str
    keys: str


def own_addresses() -> OwnAddresses:
    return OwnAddresses(*(settings.SITE_URL + reverse(f"campus:{name}") for name in OwnAddresses._fields))


def origin_of(url: str) -> str:
    """The scheme, host and port, which are safe to put in a header. Empty if it is no web address."""
    found = _ADDRESS.fullmatch(url)
    return found[1].lower() if found else ""


def checked(url: str) -> str:
    """Plain HTTP would expose tokens, so only a site that itself has no TLS may use it."""
    if not origin_of(url) or len(url) > URL_LENGTH:
        raise BadAddress(f"“{url[:80]}” is not a web address.")
    if settings.USES_TLS and not origin_of(url).startswith("https:"):
        raise BadAddress(f"{origin_of(url)} does not use HTTPS.")
    return url


def storable(url: str | None) -> str:
    return url if url and len(url) <= URL_LENGTH else ""


def extended(url: str, path: str = "", **query: str) -> str:
    """With more after its path or its query. Moodle's addresses come with a query of their own."""
    parts = urlsplit(url)
    if path:
        parts = parts._replace(path=f"{parts.path.rstrip('/')}/{path}")
    return parts._replace(query="&".join(filter(None, [parts.query, urlencode(query)]))).geturl()
