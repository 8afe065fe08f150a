"""Refuses settings that would make the site unsafe or unreachable."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def site_url(text: str) -> str:
    url = urlsplit(text.strip().lower())
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise ImproperlyConfigured(
            f"MOCKTERM_URL must look like https://exams.example.edu, with no path, and not like {text}"
        )
    return f"{url.scheme}://{url.netloc}"


def checked_secret(secret: str) -> str:
    if len(secret) < 50 or len(set(secret)) < 5:
        raise ImproperlyConfigured(
            "SECRET_KEY must be at least 50 random characters. Leave it unset to have one made and kept."
        )
    return secret


def is_on(name: str, environment: Mapping[str, str]) -> bool:
    """On unless set. A slip of the pen is an error, and not a silent choice."""
    value = environment.get(name, "").strip().lower()
    if value not in ("", "on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ImproperlyConfigured(f"{name} must be on or off, and not {value}")
    return value not in ("off", "false", "no", "0")


def allows_passwords(environment: Mapping[str, str], has_sso: bool) -> bool:
    is_allowed = is_on("MOCKTERM_PASSWORDS", environment)
    if not is_allowed and not has_sso:
        raise ImproperlyConfigured(
            "MOCKTERM_PASSWORDS is off and MOCKTERM_SSO_ISSUER is not set, so nobody could sign in."
        )
    return is_allowed
