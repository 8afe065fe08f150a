"""Shows a change that reaches students before it is made: whom it affects, and how."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Model
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from courses.models import Enrolment

# Sent with the `instance` that is about to change, inside the transaction. A receiver notes what students
# have now, and returns a function. That is called after the change, and returns a list of `Effect`.
about_to_change = Signal()


class Effect(NamedTuple):
    subject: str  # such as an exam's title
    text: str
    students: list[Enrolment]

    @property
    def names(self) -> str:
        return ", ".join(student.name for student in self.students)


class Unconfirmed(Exception):
    """The change was rolled back. `courses/_confirm.html` shows this, inside the form that was sent."""

    def __init__(self, effects: list[Effect], *, was_shown_otherwise: bool) -> None:
        self.effects = effects
        self.was_shown_otherwise = was_shown_otherwise
        self.fingerprint = _fingerprint(effects)


@contextmanager
def shown_first(request: HttpRequest, instance: Model) -> Iterator[None]:
    """Keeps what the block does if it has no effects, or just those confirmed. Else raises `Unconfirmed`."""
    with transaction.atomic():
        comparisons: Sequence[tuple[object, Any]] = about_to_change.send(type(instance), instance=instance)
        yield
        effects = [effect for _, compare in comparisons for effect in compare()]
        confirmed = request.POST.get("confirmed")
        if effects and confirmed != _fingerprint(effects):
            raise Unconfirmed(effects, was_shown_otherwise=bool(confirmed))


def confirmation_page(
    request: HttpRequest, unconfirmed: Unconfirmed, verb: str, what: str, *, cancel_url: str
) -> HttpResponse:
    """For a form that is little more than a button. The page shows the effects, and can send it again."""
    sent = [
        (field, value)
        for field, values in request.POST.lists()
        for value in values
        if field not in ("csrfmiddlewaretoken", "confirmed")
    ]
    context = {
        "unconfirmed": unconfirmed,
        "verb": verb,
        "what": what,
        "cancel_url": cancel_url,
        "sent": sent,
    }
    return render(request, "courses/confirm.html", context)


def _fingerprint(effects: list[Effect]) -> str:
    facts = [(subject, text, [each.pk for each in students]) for subject, text, students in effects]
    return sha256(ascii(facts).encode()).hexdigest()
