"""The MOCKTERM_SSO_ variables. The settings read them, so this imports no model."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

PREFIX = "MOCKTERM_SSO_"
REQUIRED = ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")
OPTIONAL = ("NAME", "DOMAINS")
ANY_DOMAIN = "*"
LONGEST_ISSUER = 200  # what allauth's table holds

GOOGLE = "https://accounts.google.com"
ENTRA_HOST = re.compile(r"login\.(microsoftonline\.(com|us)|(microsoft|live)\.com)|(login|sts)\.windows\.net")
ENTRA_TENANT = re.compile(r"/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/v2\.0")
PERSONAL_ACCOUNTS = "9188040d-6c67-4c5b-b112-36a304b66dad"  # the tenant that anyone can join


@dataclass(frozen=True)
class SingleSignOn:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    name: str
    domains: frozenset[str]  # empty lets in whoever the provider does
    is_google: bool


def current_sso() -> SingleSignOn:
    """For code that runs only on a site that has it."""
    assert settings.SSO
    return settings.SSO


def single_sign_on(environment: Mapping[str, str]) -> SingleSignOn | None:
    given = {
        name.removeprefix(PREFIX): value.strip()
        for name, value in environment.items()
        if name.startswith(PREFIX) and value.strip()
    }
    if not given:
        return None
    if unknown := sorted(given.keys() - {*REQUIRED, *OPTIONAL}):
        known = ", ".join(PREFIX + name for name in (*REQUIRED, *OPTIONAL))
        raise ImproperlyConfigured(f"{PREFIX}{unknown[0]} is not a setting. There are {known}.")
    if missing := [PREFIX + name for name in REQUIRED if name not in given]:
        raise ImproperlyConfigured(f"Single sign-on is half set: it also needs {' and '.join(missing)}.")
    issuer = _checked_issuer(given["ISSUER"])
    if issuer == GOOGLE and "DOMAINS" not in given:
        raise ImproperlyConfigured(
            f"Anyone can make a Google account. Set {PREFIX}DOMAINS to your Workspace's domains, such as "
            f"example.edu, or to {ANY_DOMAIN} to let them all in."
        )
    return SingleSignOn(
        issuer=issuer,
        client_id=given["CLIENT_ID"],
        client_secret=given["CLIENT_SECRET"],
        name=given.get("NAME", "your campus account"),
        domains=_checked_domains(given.get("DOMAINS", ANY_DOMAIN)),
        is_google=issuer == GOOGLE,
    )


def is_private_line(address: str) -> bool:
    """Whether nobody on the network can read or change what is sent to this address."""
    try:
        url = urlsplit(address)
    except ValueError:
        return False
    if url.scheme == "http":
        return url.hostname in ("localhost", "127.0.0.1", "::1")
    return url.scheme == "https" and bool(url.hostname)


def _checked_issuer(issuer: str) -> str:
    if not is_private_line(issuer) or re.search(r"[?#@\s]|/\.well-known/", issuer):
        raise ImproperlyConfigured(
            f"{PREFIX}ISSUER must look like https://login.example.edu, without /.well-known/ or a query."
        )
    if len(issuer) > LONGEST_ISSUER:
        raise ImproperlyConfigured(f"{PREFIX}ISSUER is over {LONGEST_ISSUER} characters long.")
    url = urlsplit(issuer)
    if url.hostname == urlsplit(GOOGLE).hostname and issuer != GOOGLE:
        raise ImproperlyConfigured(f"For Google, {PREFIX}ISSUER is exactly {GOOGLE}")
    is_one_campus = ENTRA_TENANT.fullmatch(url.path) and PERSONAL_ACCOUNTS not in url.path
    if ENTRA_HOST.fullmatch(url.hostname or "") and not is_one_campus:
        raise ImproperlyConfigured(
            f"For Microsoft Entra, {PREFIX}ISSUER is https://login.microsoftonline.com/TENANT/v2.0, with "
            "your own directory's ID for TENANT. The shared ones, such as common, let in the whole world."
        )
    return issuer


def _checked_domains(text: str) -> frozenset[str]:
    if text == ANY_DOMAIN:
        return frozenset()
    domains = text.lower().replace(",", " ").split()
    if not domains or not all(re.fullmatch(r"[\w-]+(\.[\w-]+)+", domain) for domain in domains):
        raise ImproperlyConfigured(
            f"{PREFIX}DOMAINS must look like example.edu,students.example.edu and not like {text}"
        )
    return frozenset(domains)
