"""OpenID Connect's two steps: we send the browser to the platform, and it comes back with a signed token.

A frame may have no cookies, so the first step keeps nothing: all that the second needs is in the signed
state. A launch then belongs to whichever browser holds its ticket. See `campus.views.tickets`.
"""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

import jwt
import msgspec
from django.conf import settings
from django.core import signing
from django.utils import timezone

from campus.digests import digest_of
from campus.launches.message import Message
from campus.models import Launch, Platform
from campus.platforms.addresses import extended, own_addresses
from campus.platforms.client import PlatformError
from campus.platforms.public_keys import public_key
from campus.platforms.signing_keys import ALGORITHM

STATE_LIFE = timedelta(minutes=10)
LAUNCH_LIFE = timedelta(hours=1)  # a button in a frame may wait for its click
CLOCK_SKEW = timedelta(seconds=30)

EXPIRED = "This sign-in has expired."
USED = "This sign-in has been used already."
ELSEWHERE = "This sign-in is meant for another site."
NOT_SIGNED = "This sign-in does not have the platform’s signature."


class BadLaunch(Exception):
    """The message is for whoever clicked. The page may be shown in the frame of the `platform`, if known."""

    def __init__(self, reason: str, platform: Platform | None = None, message: Message | None = None) -> None:
        super().__init__(reason)
        self.platform, self.message = platform, message


class Login(NamedTuple):
    url: str  # on the platform
    nonce: str
    ticket: str


def begin(parameters: Mapping[str, Any]) -> Login:
    of_issuer = Platform.objects.filter(issuer=parameters.get("iss", ""))
    client_id = parameters.get("client_id")
    platforms = of_issuer.filter(client_id=client_id) if client_id else of_issuer
    if len(platforms) != 1:
        raise BadLaunch("The system that you came from is not connected to this site.", of_issuer.first())
    platform, nonce, ticket = platforms[0], secrets.token_hex(16), secrets.token_urlsafe()
    hints = {name: parameters[name] for name in ("login_hint", "lti_message_hint") if name in parameters}
    url = extended(
        platform.auth_url,
        scope="openid",
        response_type="id_token",
        response_mode="form_post",
        prompt="none",
        client_id=platform.client_id,
        redirect_uri=own_addresses().launch,
        nonce=nonce,
        state=signing.dumps([platform.pk, nonce, digest_of(ticket)], salt=__name__),
        **hints,
    )
    return Login(url, nonce, ticket)


def finish(parameters: Mapping[str, Any]) -> Launch:
    """Raises `BadLaunch` unless the token is the platform's, is for us, and is new."""
    try:
        state = signing.loads(parameters.get("state", ""), salt=__name__, max_age=STATE_LIFE)
    except signing.SignatureExpired:
        state = signing.loads(parameters["state"], salt=__name__)
        raise BadLaunch(EXPIRED, Platform.objects.filter(pk=state[0]).first()) from None
    except signing.BadSignature:
        raise BadLaunch("This sign-in did not begin here.") from None
    platform_id, nonce, ticket_digest = state
    platform = Platform.objects.filter(pk=platform_id).first()
    if platform is None:
        raise BadLaunch("The system that you came from is no longer connected to this site.")
    if "id_token" not in parameters:
        raise BadLaunch(f"{platform} did not sign you in. Your session there may have ended.", platform)
    message = _read(_verified(parameters["id_token"], platform, nonce), platform)
    details = {"platform": platform, "claims": msgspec.to_builtins(message), "ticket_digest": ticket_digest}
    launch, is_new = Launch.objects.get_or_create(nonce=nonce, defaults=details)
    if not is_new:
        raise BadLaunch(USED, platform, message)
    if platform.move_advice:  # it has found us at our new address
        Platform.objects.filter(pk=platform.pk).update(site_url=settings.SITE_URL)
    return launch


def _verified(token: str, platform: Platform, nonce: str) -> dict[str, Any]:
    try:
        key = public_key(platform, jwt.get_unverified_header(token).get("kid"))
        if key is None:
            raise BadLaunch(NOT_SIGNED, platform)
        claims = jwt.decode(
            token,
            key,
            [ALGORITHM],
            issuer=platform.issuer,
            audience=platform.client_id,
            leeway=CLOCK_SKEW,
            options={"require": ["exp", "iat", "nonce"]},
        )
    except PlatformError as error:
        raise BadLaunch(f"The keys of {platform} could not be fetched. {error}", platform) from None
    except jwt.ExpiredSignatureError:
        raise BadLaunch(EXPIRED, platform) from None
    except jwt.ImmatureSignatureError:
        raise BadLaunch(f"The clocks of {platform} and this site disagree.", platform) from None
    except (jwt.InvalidAudienceError, jwt.InvalidIssuerError):
        raise BadLaunch(ELSEWHERE, platform) from None
    except jwt.MissingRequiredClaimError as error:
        raise BadLaunch(f"This sign-in is not complete: it lacks “{error.claim}”.", platform) from None
    except jwt.PyJWTError:
        raise BadLaunch(NOT_SIGNED, platform) from None
    audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
    if ("azp" in claims or len(audiences) > 1) and claims.get("azp") != platform.client_id:
        raise BadLaunch(ELSEWHERE, platform)
    if claims["nonce"] != nonce:
        raise BadLaunch(USED, platform)
    return claims


def _read(claims: dict[str, Any], platform: Platform) -> Message:
    try:
        message = msgspec.convert(claims, Message, strict=False)
    except msgspec.ValidationError as error:
        raise BadLaunch(f"Mockterm opens only by LTI 1.3, from inside a course. {error}.", platform) from None
    if message.deployment not in platform.deployments:
        raise BadLaunch(
            f"This installation of Mockterm in {platform} has not been allowed yet. Tell whoever runs "
            f"Mockterm that platform {platform.pk} has the deployment “{message.deployment}”.",
            platform,
            message,
        )
    if message.role is None:
        raise BadLaunch("Only a course’s students and teachers can open Mockterm.", platform, message)
    return message


def live_launch(nonce: str, ticket: str) -> Launch:
    """Raises `BadLaunch` unless the ticket is this launch's."""
    launch = Launch.objects.select_related("platform").filter(nonce=nonce).first()
    if launch is None or launch.created_at < timezone.now() - LAUNCH_LIFE:
        raise BadLaunch(EXPIRED, launch.platform if launch else None)
    if not secrets.compare_digest(launch.ticket_digest, digest_of(ticket)):
        raise BadLaunch(
            "This sign-in began in another browser, or this one refuses cookies.", launch.platform
        )
    return launch


def new_ticket(launch: Launch) -> str:
    """For a frame, which may have lost the cookie that held the first."""
    ticket = secrets.token_urlsafe()
    launch.ticket_digest = digest_of(ticket)
    launch.save(update_fields=["ticket_digest"])
    return ticket


def forget_old_launches() -> None:
    Launch.objects.filter(created_at__lt=timezone.now() - LAUNCH_LIFE).delete()
