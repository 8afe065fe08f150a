from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.urls import reverse

HAS_SIGNED_OUT = "has_signed_out"  # a key of the session


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def user_can_authenticate(self, user: Any) -> bool:
        """Refuses the demo's accounts outside the demo. Asked on every request, so it ends sessions too."""
        return bool(user.is_active and (settings.DEMO or not user.is_sample))


class Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's minimum cost. Django's defaults are too slow for a class that signs in at once."""

    memory_cost, time_cost, parallelism = 19 * 1024, 2, 1


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def get_reset_password_from_key_url(self, key: str) -> str:
        """From the site's own address, and never from a request's Host header."""
        uid, _, token = key.partition("-")
        return f"{settings.SITE_URL}{reverse('account_reset_password_from_key', args=[uid, token])}"

    def logout(self, request: Any) -> None:
        """They are still signed in at the provider, which must ask the next person at this browser."""
        super().logout(request)
        if settings.SSO:
            request.session[HAS_SIGNED_OUT] = True

    def add_message(
        self, request: Any, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        """Drops allauth's notices of signing in and out, since the page shows who is signed in."""
        if message_template not in ("account/messages/logged_in.txt", "account/messages/logged_out.txt"):
            super().add_message(request, level, message_template, *args, **kwargs)
