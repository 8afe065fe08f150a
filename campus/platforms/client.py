"""Every request that we make of a platform. Each is bounded in time and size, and follows no redirect."""

import time
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
import requests
from django.utils.html import strip_tags
from django.utils.text import Truncator
from urllib3.exceptions import HTTPError, ReadTimeoutError

from campus.platforms.addresses import BadAddress, checked, origin_of

SECONDS_TO_ANSWER = 10
MAX_BYTES = 10_000_000  # Moodle lists a whole class at once

Shape = TypeVar("Shape")


class PlatformError(Exception):
    """A request came to nothing. The message is for staff, and holds no token."""

    def __init__(self, message: str, *, status: int | None = None, retry_after: int = 0) -> None:
        super().__init__(message)
        self.status = status  # None if no answer came that was about this request
        self.retry_after = retry_after  # in seconds


@dataclass(frozen=True)
class Reply:
    body: bytes
    next_page: str

    def read_as(self, shape: type[Shape]) -> Shape:
        try:
            return msgspec.json.decode(self.body, type=shape)
        except (ValueError, RecursionError) as error:
            raise PlatformError(f"Its answer could not be read: {error}.") from None


def request(
    method: str, url: str, *, token: str = "", headers: dict[str, str] | None = None, **body: Any
) -> Reply:
    """Raises `PlatformError` for anything but success."""
    headers = {"Accept": "application/json", "User-Agent": "Mockterm", **(headers or {})}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    deadline = time.monotonic() + SECONDS_TO_ANSWER
    options: dict[str, Any] = {"timeout": SECONDS_TO_ANSWER, "allow_redirects": False, "stream": True}
    try:
        with requests.request(method, checked(url), headers=headers, **options, **body) as response:
            content = _content(response, deadline)
    except BadAddress as error:
        raise PlatformError(str(error)) from None
    except (requests.Timeout, ReadTimeoutError):
        raise PlatformError(f"{origin_of(url)} did not answer within {SECONDS_TO_ANSWER} seconds.") from None
    except requests.exceptions.SSLError:
        raise PlatformError(f"{origin_of(url)} has a certificate that this server does not trust.") from None
    except (requests.RequestException, HTTPError, ValueError):  # whose text may quote a header
        raise PlatformError(f"{origin_of(url)} could not be reached.") from None
    if not 200 <= response.status_code < 300:
        raise _refusal(response, content, token)
    return Reply(content, response.links.get("next", {}).get("url", ""))


def _content(response: requests.Response, deadline: float) -> bytes:
    content = bytearray()
    while chunk := response.raw.read1(65536, decode_content=True):  # which returns whatever has come
        content += chunk
        if time.monotonic() > deadline:
            raise requests.Timeout
        if len(content) > MAX_BYTES:
            raise PlatformError(f"Its answer was longer than {MAX_BYTES // 1_000_000} MB.")
    return bytes(content)


def _refusal(response: requests.Response, content: bytes, token: str) -> PlatformError:
    """In the platform's own words, which Moodle may put in the status line."""
    words = f"{response.status_code} {response.reason}"
    if text := strip_tags(content[:2000].decode(errors="replace")).replace("\0", "").split():
        words += f": {' '.join(text)}"
    if token:
        words = words.replace(token, "…")
    wait = response.headers.get("Retry-After", "")
    return PlatformError(
        f"It answered “{Truncator(words).chars(300)}”.",
        status=response.status_code,
        retry_after=int(wait[:6]) if wait.isdecimal() else 0,
    )
