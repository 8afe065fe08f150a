"""Why someone went to the provider, and who came back. The session holds both while they pick an account."""

import time
from enum import StrEnum
from typing import NamedTuple

from django.http import HttpRequest

from mockterm.accounts.sso.claims import Failure, Visitor
from mockterm.accounts.sso.configuration import current_sso

SESSION_KEY = "sso_arrival"
PATIENCE = 300  # seconds, since the next person at a shared computer could carry on


class Purpose(StrEnum):
    SIGN_IN = "sign_in"
    LINK = "link"
    CONFIRM = "confirm"  # that they are who the session says, before deleting their account


class Trip(NamedTuple):
    purpose: str
    next_url: str
    account: str = ""  # a `stamp` of the account to link, if it is known to be theirs without a password

    @property
    def needs_proof(self) -> bool:
        return self.purpose != Purpose.SIGN_IN


def note_arrival(request: HttpRequest, visitor: Visitor, trip: Trip) -> None:
    request.session.cycle_key()  # as for a sign-in: whoever knew the old key must not have this
    request.session[SESSION_KEY] = [visitor, trip, time.time()]


def arrival(request: HttpRequest, purpose: Purpose) -> tuple[Visitor, Trip]:
    if noted := request.session.get(SESSION_KEY):
        visitor, trip, arrived_at = Visitor(*noted[0]), Trip(*noted[1]), noted[2]
        is_current = visitor.issuer == current_sso().issuer and time.time() - arrived_at < PATIENCE
        if is_current and trip.purpose == purpose:
            return visitor, trip
    raise Failure("This page works once, within five minutes of signing in.")


def forget_arrival(request: HttpRequest) -> None:
    request.session.pop(SESSION_KEY, None)
