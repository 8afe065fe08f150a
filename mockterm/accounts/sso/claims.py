"""Who the provider says that someone is, and whether they belong here."""

from http import HTTPStatus
from typing import Any, NamedTuple

from courses.roster.person import EMAIL, MAX_LENGTHS
from mockterm.accounts.sso.configuration import current_sso
from mockterm.bad_requests import UNSTORABLE


class Failure(Exception):
    """A sign-in or a link went no further. The message tells the visitor why."""

    status = HTTPStatus.FORBIDDEN


class Visitor(NamedTuple):
    """Known by the issuer and the subject alone. The rest is only shown."""

    issuer: str
    subject: str
    name: str
    email: str

    def __str__(self) -> str:
        return f"{self.name} ({self.email})" if self.name and self.email else self.name or self.email


def visitor_from(claims: dict[str, Any]) -> Visitor:
    sso, email = current_sso(), _text(claims, "email").lower()
    is_unverified = claims.get("email_verified") in (False, "false")
    if is_unverified or len(email) > MAX_LENGTHS["email"] or not EMAIL.fullmatch(email):
        email = ""
    # Anyone can give a Google account a campus address. Only those of the Workspace have `hd`.
    domain = _text(claims, "hd").lower() if sso.is_google else email.partition("@")[2]
    if sso.domains and domain not in sso.domains:
        raise Failure(f"This site is only for accounts at {', '.join(sorted(sso.domains))}.")
    name = _text(claims, "name") or f"{_text(claims, 'given_name')} {_text(claims, 'family_name')}".strip()
    return Visitor(sso.issuer, claims["sub"], name[: MAX_LENGTHS["name"]], email)


def _text(claims: dict[str, Any], name: str) -> str:
    value = claims.get(name)
    return UNSTORABLE.sub("", value).strip() if isinstance(value, str) else ""
