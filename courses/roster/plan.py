"""Plans what a roster would change in a course, and carries that out whole or not at all."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from django.db import transaction
from django.dispatch import Signal

from courses.enrolment import Refused
from courses.models import Course, Enrolment, ImportedChange, Role, new_claim_code
from courses.roster.identity import Directory, agree
from courses.roster.matches import match
from courses.roster.person import LABELS, Person
from courses.roster.reader import RosterEntry

rows_saved = Signal()  # sent with the `course`, before the transaction ends


@dataclass(frozen=True)
class Change:
    place: Enrolment
    person: Person

    @property
    def values(self) -> dict[str, str]:
        """An empty cell erases nothing, since no export has every column."""
        given = self.person._asdict().items()
        return {name: value for name, value in given if value and value != getattr(self.place, name)}

    @property
    def replaced(self) -> dict[str, str]:
        return {name: getattr(self.place, name) for name in self.values}

    @property
    def differences(self) -> list[tuple[str, str, str]]:
        return [(LABELS[name], getattr(self.place, name), value) for name, value in self.values.items()]

    @property
    def is_by_name(self) -> bool:
        return agree(self.place, self.person) is None

    def apply(self) -> None:
        for name, value in self.values.items():
            setattr(self.place, name, value)


@dataclass
class Plan:
    new: list[Person] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    unchanged: list[Enrolment] = field(default_factory=list)
    still_removed: list[Enrolment] = field(default_factory=list)
    absent: list[Enrolment] = field(default_factory=list)
    staff: list[Person] = field(default_factory=list)  # listed, but not added
    named_like_staff: list[Person] = field(default_factory=list)  # among the new

    @property
    def newcomers(self) -> list[tuple[int, Person, bool]]:
        """Each one's place in `new`, and whether they have the name of one of the staff. Those come first."""
        alike = set(self.named_like_staff)
        numbered = [(index, person, person in alike) for index, person in enumerate(self.new)]
        return sorted(numbered, key=lambda newcomer: not newcomer[2])

    @property
    def fingerprint(self) -> str:
        effects = self.new, [(c.place.pk, c.values) for c in self.changed], [p.pk for p in self.absent]
        return hashlib.sha256(repr(effects).encode()).hexdigest()


def plan_import(course: Course, entries: Sequence[RosterEntry]) -> Plan:
    """Accounts that joined by code are left alone: what they say of themselves proves nothing."""
    places = list(course.enrolments.filter(is_self_declared=False, is_simulated=False).order_by("name", "pk"))
    plan, matches = Plan(), match(entries, places)
    staff = Directory(course.enrolments.filter(is_active=True).exclude(role=Role.STUDENT))
    for entry in entries:
        place = matches.get(entry)
        if place is None and staff.identified(entry.person):
            plan.staff.append(entry.person)
        elif place is None:
            plan.new.append(entry.person)
        elif not place.is_active:
            plan.still_removed.append(place)
        elif (change := Change(place, entry.person)).values:
            plan.changed.append(change)
        else:
            plan.unchanged.append(place)
    plan.named_like_staff = [person for person in plan.new if staff.namesakes(person)]
    listed = set(matches.values())
    plan.absent = [p for p in places if p.is_active and p.role == Role.STUDENT and p not in listed]
    return plan


@transaction.atomic
def import_roster(
    course: Course,
    entries: Sequence[RosterEntry],
    *,
    name: str = "a list",
    remove_absent: bool = False,
    left_out: Collection[str] = (),
    previewed: str | None = None,
) -> Plan:
    """Raises `BadFile`, or `Refused` if the plan no longer has the fingerprint that was `previewed`.

    `left_out` has the places in the plan's `new` of those who are not to be added.
    """
    course.lock()
    plan = plan_import(course, entries)
    if previewed not in (None, plan.fingerprint):
        raise Refused("The course's people changed after that preview. Nothing was imported: look again.")
    plan.new = [person for index, person in enumerate(plan.new) if str(index) not in left_out]
    added = Enrolment.objects.bulk_create(
        Enrolment(course=course, claim_code=new_claim_code(), **person._replace(name=person.label)._asdict())
        for person in plan.new
    )
    leaving = plan.absent if remove_absent else []
    _record(course, name, added, plan.changed, leaving)
    for change in plan.changed:
        change.apply()
    for place in leaving:
        place.is_active = False
    save_rows(course, [*(change.place for change in plan.changed), *leaving])
    return plan


def save_rows(course: Course, places: Sequence[Enrolment]) -> None:
    """An upsert, because bulk_update is many times slower."""
    Enrolment.objects.bulk_create(
        places, update_conflicts=True, unique_fields=["id"], update_fields=[*Person._fields, "is_active"]
    )
    rows_saved.send(Course, course=course)


def _record(
    course: Course,
    name: str,
    added: Sequence[Enrolment],
    updated: Sequence[Change],
    removed: Sequence[Enrolment],
) -> None:
    """Keeps what it takes to undo the import."""
    if not (added or updated or removed):
        return
    record = partial(ImportedChange, roster_import=course.roster_imports.create(name=name))
    kinds = ImportedChange.Kind
    ImportedChange.objects.bulk_create(
        [
            *(record(kind=kinds.ADDED, place=place) for place in added),
            *(record(kind=kinds.UPDATED, place=each.place, before=each.replaced) for each in updated),
            *(record(kind=kinds.REMOVED, place=place) for place in removed),
        ]
    )
