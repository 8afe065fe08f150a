"""Connects a platform: on the operator's word, or by itself from a link that the operator made."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import Annotated, Any
from urllib.parse import urlsplit

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campus.digests import digest_of
from campus.models import Platform, RegistrationLink
from campus.platforms.addresses import BadAddress, checked, origin_of, own_addresses
from campus.platforms.client import PlatformError, request
from campus.platforms.public_keys import fetch_keys
from campus.vocabulary import CANVAS, READ_ROSTER, READ_SCORES, SEND_SCORES

LINK_LIFE = timedelta(days=7)
SPENT = (
    "This link has been used, or is over a week old. If Mockterm is not among your tools already, "
    "ask whoever runs it for a new one."
)
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
PLATFORM = "https://purl.imsglobal.org/spec/lti-platform-configuration"

Id = Annotated[str, msgspec.Meta(min_length=1, max_length=255)]


class CannotConnect(Exception):
    """The message says why."""


class Product(msgspec.Struct):
    product_family_code: str = ""


class Configuration(msgspec.Struct, rename={"product": PLATFORM}):
    issuer: Id
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    registration_endpoint: str
    scopes_supported: list[str] = []
    product: Product = msgspec.field(default_factory=Product)


class Deployed(msgspec.Struct):
    deployment_id: Id | int | None = None


class Registration(msgspec.Struct, rename={"tool": TOOL}):
    client_id: Id | int
    deployment_id: Id | int | None = None  # where Canvas puts it
    tool: Deployed = msgspec.field(default_factory=Deployed)


def new_registration_link(name: str = "") -> str:
    token = secrets.token_urlsafe(24)
    RegistrationLink.objects.create(digest=digest_of(token), name=name, expires_at=timezone.now() + LINK_LIFE)
    return settings.SITE_URL + reverse("campus:register", args=[token])


def open_links(token: str) -> QuerySet[RegistrationLink]:
    return RegistrationLink.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now())


def register(token: str, configuration_url: str, platform_token: str, home_url: str) -> Platform:
    """Raises `CannotConnect`, and the link then still works."""
    link = open_links(token).first()
    if link is None or not open_links(token).delete()[0]:  # of two at once, only one deletes it
        raise CannotConnect(SPENT)
    try:
        return _register(link.name, configuration_url, platform_token, home_url)
    except (PlatformError, BadAddress, CannotConnect) as error:
        link.save()
        raise CannotConnect(str(error)) from None


def _register(name: str, configuration_url: str, token: str, home_url: str) -> Platform:
    offer = request("GET", configuration_url, token=token).read_as(Configuration)
    _require_own_issuer(offer.issuer, offer.jwks_uri)
    reply = request("POST", offer.registration_endpoint, token=token, json=_description(offer))
    registration = reply.read_as(Registration)
    deployment = registration.tool.deployment_id or registration.deployment_id
    return connect(
        name=name or offer.product.product_family_code.title()[:100] or "your learning system",
        issuer=offer.issuer,
        client_id=str(registration.client_id),
        deployments=[str(deployment)] if deployment else [],
        auth_url=offer.authorization_endpoint,
        token_url=offer.token_endpoint,
        keys_url=offer.jwks_uri,
        home_url=home_url,
    )


def connect(*, name: str, issuer: str, client_id: str, deployments: Collection[str], **urls: str) -> Platform:
    """Adds a platform, or updates the one with this issuer and client id. `urls` are fields of `Platform`.

    Raises `BadAddress`, `CannotConnect`, or `PlatformError` if its keys cannot be fetched.
    """
    for url in urls.values():
        checked(url)
    _require_own_issuer(issuer, urls["keys_url"])
    details = {"name": name, "site_url": settings.SITE_URL, "keys": fetch_keys(urls["keys_url"]), **urls}
    with transaction.atomic():
        platform, _ = Platform.objects.update_or_create(issuer=issuer, client_id=client_id, defaults=details)
        allow(platform, deployments)
    return platform


def allow(platform: Platform, deployments: Collection[str]) -> None:
    platform.deployments = sorted({*platform.deployments, *deployments})
    platform.save(update_fields=["deployments"])


def _require_own_issuer(issuer: str, keys_url: str) -> None:
    """Whoever signs for an issuer can open all of its people's accounts, so only one host may."""
    for other in Platform.objects.filter(issuer=issuer):
        if origin_of(other.keys_url) != origin_of(keys_url):
            raise CannotConnect(
                f"{issuer} is connected already, with keys from {origin_of(other.keys_url)}. Its keys "
                f"cannot also come from {origin_of(keys_url)}. Remove that connection first."
            )


def _description(offer: Configuration) -> dict[str, Any]:
    """What we tell a platform of ourselves."""
    own = own_addresses()
    scopes = [scope for scope in (SEND_SCORES, READ_SCORES, READ_ROSTER) if scope in offer.scopes_supported]
    deep_linking: dict[str, Any] = {"type": "LtiDeepLinkingRequest", "target_link_uri": own.launch}
    tool = {
        "domain": urlsplit(settings.SITE_URL).netloc,
        "description": "Auto-graded practice exams in the mathematics of machine learning",
        "target_link_uri": own.launch,
        "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
        "custom_parameters": {"login": "$User.username"},
        "messages": [deep_linking],
    }
    if offer.product.product_family_code == "canvas":
        tool[f"{CANVAS}privacy_level"] = "public"
        deep_linking["placements"] = [f"{CANVAS}assignment_selection", f"{CANVAS}link_selection"]
    return {
        "application_type": "web",
        "client_name": "Mockterm",
        "response_types": ["id_token"],
        "grant_types": ["client_credentials", "implicit"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": own.login,
        "redirect_uris": [own.launch],
        "jwks_uri": own.keys,
        "scope": " ".join(scopes),
        TOOL: tool,
    }
