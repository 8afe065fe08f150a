"""The trip to the provider and back. allauth speaks the protocol, and no code or token leaves this module."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import requests
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.conf import settings
from django.core.cache import caches
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from mockterm.accounts.sso.claims import Failure, Visitor, visitor_from
from mockterm.accounts.sso.configuration import current_sso, is_private_line
from mockterm.accounts.sso.trips import Trip

# In seconds.
METADATA_LIFE = 3600
REST_AFTER_SILENCE = 15  # each wait holds one of the few threads that also save answers
CLOCK_DRIFT = 60

KNOWN_ERRORS = re.compile(  # all that is ever quoted of what a provider says
    r"invalid_(client|grant|request|scope)|unauthorized_client|server_error|temporarily_unavailable"
    r"|(consent|interaction|login)_required"
)


class Stale(Failure):
    def __init__(self) -> None:
        super().__init__("This sign-in was used already, took over ten minutes, or began in another browser.")


class Broken(Failure):
    """The provider is down, or the site's settings are wrong. Either way it is for the operator."""

    status = HTTPStatus.SERVICE_UNAVAILABLE


class Protocol(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    def get_provider(self) -> "Provider":
        return Provider(self.request)

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        """From the site's own address, and never from a request's Host header."""
        return settings.SITE_URL + reverse("sso:callback")

    @property
    def openid_config(self) -> dict[str, Any]:
        return _metadata()


class Provider(OpenIDConnectProvider):  # type: ignore[misc]
    oauth2_adapter_class = Protocol

    def __init__(self, request: HttpRequest) -> None:
        sso = current_sso()
        app = SocialApp(
            provider=self.id,
            provider_id=sso.issuer,
            client_id=sso.client_id,
            secret=sso.client_secret,
            settings={"oauth_pkce_enabled": True, "fetch_userinfo": "userinfo_endpoint" in _metadata()},
        )
        super().__init__(request, app=app)


def send_to_provider(request: HttpRequest, trip: Trip, ask_again: bool) -> HttpResponse:
    """`ask_again` tells the provider not to rely on whoever is still signed in there."""
    nonce = secrets.token_urlsafe()
    parameters = {"nonce": nonce}
    if ask_again and current_sso().is_google:
        parameters["prompt"] = "select_account"  # the most that Google offers
    elif ask_again:
        parameters |= {"prompt": "login", "max_age": "0"}
    data = {"trip": trip, "nonce": nonce, "left_at": time.time()}
    with _explaining_faults():
        response: HttpResponse = Provider(request).redirect(
            request, "login", data=data, auth_params=parameters
        )
    return response


def receive_from_provider(request: HttpRequest) -> tuple[Visitor, Trip]:
    if request.GET.get("error") == "access_denied":
        raise Failure("The sign-in was cancelled, or that account is not allowed to use this site.")
    with _explaining_faults():
        provider = Provider(request)
        state = provider.unstash_redirect_state(request, request.GET.get("state", ""))
        if "code" not in request.GET:
            raise Broken(f"The provider refused the request{_code_in(request.GET.get('error', ''))}.")
        protocol = provider.get_oauth2_adapter(request)
        client = protocol.get_client(request, provider.app)
        tokens = protocol.get_access_token_data(request, provider.app, client, state["pkce_code_verifier"])
        login = protocol.complete_login(request, provider.app, protocol.parse_token(tokens), response=tokens)
        id_token, profile = login.account.extra_data["id_token"], login.account.extra_data.get("userinfo", {})
        sent = state["data"]
        if id_token.get("nonce") != sent["nonce"] or login.account.uid != id_token["sub"]:
            raise Failure("The provider's answer was meant for another sign-in.")
        trip = Trip(*sent["trip"])
        if trip.needs_proof and _signed_in_before(sent["left_at"], id_token):
            raise Failure("The provider did not ask who you are. Sign out there, and then try again.")
    return visitor_from(profile | id_token), trip


def _signed_in_before(moment: float, id_token: dict[str, Any]) -> bool:
    if current_sso().is_google or id_token.get("auth_time") is None:
        return False
    return bool(id_token["auth_time"] < moment - CLOCK_DRIFT)


def _metadata() -> dict[str, Any]:
    issuer, cache = current_sso().issuer, caches["process"]
    metadata: dict[str, Any] | None = cache.get(f"sso-metadata:{issuer}")
    if metadata:
        return metadata
    address = f"{issuer.rstrip('/')}/.well-known/openid-configuration"
    response = requests.get(address, timeout=settings.SOCIALACCOUNT_REQUESTS_TIMEOUT)
    if not response.ok:
        raise Broken(f"{address} answered with status {response.status_code}.")
    metadata = {"token_endpoint_auth_methods_supported": ["client_secret_basic"], **response.json()}
    if metadata["issuer"] != issuer:
        raise Broken(f"The provider calls itself {metadata['issuer']}, but MOCKTERM_SSO_ISSUER is {issuer}")
    # An ID token is believed because it comes straight from the provider, over TLS.
    endpoints = ("authorization_endpoint", "token_endpoint", "userinfo_endpoint")
    if not all(is_private_line(metadata[name]) for name in endpoints if name in metadata):
        raise Broken("The provider's endpoints do not all use https.")
    cache.set(f"sso-metadata:{issuer}", metadata, METADATA_LIFE)
    return metadata


@contextmanager
def _explaining_faults() -> Iterator[None]:
    """In our own words, since the text of these errors can hold a code or a token."""
    cache, silence = caches["process"], f"sso-silence:{current_sso().issuer}"
    if cache.get(silence):
        raise Broken("The provider did not answer in time.")
    try:
        yield
    except PermissionDenied:
        raise Stale from None
    except requests.Timeout:
        cache.set(silence, True, REST_AFTER_SILENCE)
        raise Broken("The provider did not answer in time.") from None
    except requests.exceptions.SSLError:
        raise Broken("The provider's TLS certificate is not trusted by this server.") from None
    except (requests.ConnectionError, requests.HTTPError):
        raise Broken("The provider could not be reached, or answered with an error.") from None
    except OAuth2Error as error:
        raise Broken(_why_refused(error)) from None
    except (OSError, LookupError, ValueError, TypeError, AttributeError, ImproperlyConfigured):
        raise Broken("The provider's answer is not what OpenID Connect prescribes.") from None


def _why_refused(error: OAuth2Error) -> str:
    if error.__cause__:  # from PyJWT
        return f"The provider's ID token is not valid ({type(error.__cause__).__name__})."
    if "invalid_client" in str(error):
        return "The provider does not accept this site's client ID and secret. The secret may have expired."
    return f"The provider gave no token{_code_in(str(error))}."


def _code_in(text: str) -> str:
    found = KNOWN_ERRORS.search(text)
    return f" ({found[0]})" if found else ""
