"""Joins an account to its row on the roster: by the row's one-time code, or on an instructor's word.

Addresses are not verified at sign-up, so an equal email or ID is never enough.
"""

from collections import Counter
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, Model, QuerySet
from django.dispatch import Signal

from courses.enrolment import REMOVED, Refused, require_open_doors
from courses.models import Course, Enrolment, Role, User, new_claim_code
from courses.roster.identity import Directory
from courses.roster.person import Person

linked = Signal()  # sent with the `place` that has taken over a row, before the transaction ends


class Suggestion(NamedTuple):
    account: Enrolment
    row: Enrolment

    @property
    def key(self) -> str:
        return f"{self.account.pk}-{self.row.pk}"


def unclaimed_rows(course: Course) -> QuerySet[Enrolment]:
    return course.enrolments.filter(user=None, is_active=True, is_simulated=False)


def unlinked_accounts(course: Course) -> QuerySet[Enrolment]:
    return course.enrolments.filter(role=Role.STUDENT, is_self_declared=True, is_active=True)


@transaction.atomic
def claim(row: Enrolment, user: User) -> Enrolment:
    """Links the account that gave a roster row's one-time code to that row."""
    row.course.lock()
    require_open_doors(row.course)
    held = user.enrolments.filter(course=row.course).first()
    if not row.is_active or (held and not held.is_active):
        raise Refused(REMOVED)
    if held and held.used_code == row.claim_code:  # a moment ago, in another tab
        return held
    if not unclaimed_rows(row.course).filter(pk=row.pk, claim_code=row.claim_code).exists():
        raise Refused("This code has just been used. Ask your instructor for a new one.")
    if held and (held.is_staff or not held.is_self_declared):
        raise Refused("You have a place in this course already, and this code is for another.")
    if held:
        return link(held, row)
    row.user, row.name = user, _name(row, otherwise=user.name)
    row.used_code, row.claim_code = row.claim_code, ""
    row.save(update_fields=["user", "name", "used_code", "claim_code"])
    return row


@transaction.atomic
def link(account: Enrolment, row: Enrolment) -> Enrolment:
    """Gives the account's place the roster row's details. Its work, and any open exam, never move."""
    course = account.course
    course.lock()
    current = unclaimed_rows(course).select_for_update().filter(pk=row.pk).first()
    if current is None or not unlinked_accounts(course).filter(pk=account.pk).exists():
        raise Refused(f"{account} or {row} has been linked or removed in the meantime.")
    account.lock()
    details = {**current.details, "name": _name(current, otherwise=account.name)}
    _absorb(account, current, is_self_declared=False, used_code=current.claim_code, **details)
    return account


def merge_places(kept: Enrolment, other: Enrolment) -> None:
    """For one person's two accounts. The course and both places must be locked."""
    if not (kept.is_active and other.is_active):
        raise Refused(REMOVED)
    changes: dict[str, object] = {"role": max(kept.role, other.role, key=Role.values.index)}
    if kept.is_self_declared:
        known = {name: value for name, value in other.details.items() if value}
        changes |= {"is_self_declared": other.is_self_declared, **known}
    _absorb(kept, other, **changes)


def _absorb(place: Enrolment, other: Enrolment, **changes: object) -> None:
    hand_over(other, place)
    multiplier = max(place.time_multiplier, other.time_multiplier)
    Enrolment.objects.filter(pk=place.pk).update(time_multiplier=multiplier, **changes)
    other.delete()
    place.refresh_from_db()
    linked.send(Enrolment, place=place)


@transaction.atomic
def unlink(place: Enrolment) -> None:
    """Undoes a wrong link. The work stays with the account that did it, and the row is free again."""
    place.course.lock()
    place.refresh_from_db()
    if place.user is None or place.is_self_declared:
        raise Refused(f"{place} is not linked to the roster.")
    free_row(place)
    own_word = Person(place.user.name, place.user.email or "")._asdict()
    place.course.enrolments.filter(pk=place.pk).update(is_self_declared=True, used_code="", **own_word)


def free_row(place: Enrolment) -> Enrolment:
    """Makes the roster row that an account had taken, with its extra time, a new code and no work."""
    row = place.course.enrolments.create(
        claim_code=new_claim_code(),
        is_active=place.is_active,
        time_multiplier=place.time_multiplier,
        **place.details,
    )
    place.imported_changes.update(place=row)
    for terms in place.accommodations.all():
        terms.pk, terms.enrolment = None, row
        terms.save()
    return row


def renew_claim_code(row: Enrolment) -> None:
    unclaimed_rows(row.course).filter(pk=row.pk).update(claim_code=new_claim_code())


def suggest_links(course: Course) -> list[Suggestion]:
    """Accounts that resemble one row, which no other account resembles."""
    alike = lookalikes(course)
    rivals = Counter(account for accounts in alike.values() for account in accounts)
    return [
        Suggestion(accounts[0], row)
        for row, accounts in alike.items()
        if len(accounts) == 1 and rivals[accounts[0]] == 1
    ]


def lookalikes(course: Course) -> dict[Enrolment, list[Enrolment]]:
    """For each free row that has any, the accounts that used the join code and resemble it."""
    accounts = list(unlinked_accounts(course).order_by("name", "pk"))
    rows = Directory(unclaimed_rows(course) if accounts else [])
    found: dict[Enrolment, list[Enrolment]] = {}
    for account in accounts:
        for row in rows.resembling(account):
            found.setdefault(row, []).append(account)
    return found


def _name(row: Enrolment, otherwise: str) -> str:
    """The name to keep. A row that has no real name goes by one of its identifiers."""
    return otherwise if row.name in (row.email, row.login, row.student_id) else row.name


def hand_over(row: Model, account: Model) -> None:
    """Moves to the account, or its place, whatever belongs to a row of the same table, such as extra time.

    What both were given, in just the same terms, is no clash.
    """
    for relation in row._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            model, field = relation.field.model, relation.field.name
            given = model._base_manager.filter(**{field: row})
            facts = [each.attname for each in model._meta.fields if each.name not in ("id", field)]
            held = list(model._base_manager.filter(**{field: account}).values_list(*facts))
            repeats = [pk for pk, *values in given.values_list("pk", *facts) if tuple(values) in held]
            try:
                given.exclude(pk__in=repeats).update(**{field: account})
            except IntegrityError:
                raise Refused(
                    f"The account and the row of {row} have clashing {model._meta.verbose_name_plural}. "
                    "An instructor must take one of them away first."
                ) from None
