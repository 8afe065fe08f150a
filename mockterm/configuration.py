"""Refuses settings that would make the site unsafe or unreachable."""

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
