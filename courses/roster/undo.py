"""Takes back a course's last import, and leaves alone what people have done since."""

from dataclasses import dataclass, field

from django.db import transaction

from courses.enrolment import Refused
from courses.models import Course, Enrolment, ImportedChange, RosterImport
from courses.roster.person import Person
from courses.roster.plan import Change, save_rows


@dataclass
class Undo:
    restored: list[Enrolment] = field(default_factory=list)
    reverted: list[Change] = field(default_factory=list)
    deleted: list[Enrolment] = field(default_factory=list)
    kept: list[Enrolment] = field(default_factory=list)  # added, and since joined or given extra time


class Revert(Change):
    """Unlike an import, it can empty a detail."""

    @property
    def values(self) -> dict[str, str]:
        details = self.person._asdict().items()
        return {name: value for name, value in details if value != getattr(self.place, name)}


def last_import(course: Course) -> RosterImport | None:
    return course.roster_imports.order_by("pk").last()


def plan_undo(done: RosterImport) -> Undo:
    undo = Undo()
    rows = done.course.enrolments.filter(user=None, accommodations=None, time_multiplier=1)
    untouched = set(rows.values_list("pk", flat=True))
    for change in done.changes.select_related("place").order_by("place__name", "pk"):
        place = change.place
        if change.kind == ImportedChange.Kind.REMOVED:
            undo.restored.append(place)
        elif change.kind == ImportedChange.Kind.UPDATED:
            undo.reverted.append(Revert(place, Person(**place.details | change.before)))
        elif place.pk in untouched:
            undo.deleted.append(place)
        else:
            undo.kept.append(place)
    return undo


@transaction.atomic
def undo_import(done: RosterImport) -> Undo:
    """Only the last can be undone, since a later one may rest on it. The one before is then the last."""
    done.course.lock()
    if done != last_import(done.course):
        raise Refused("That is no longer the last import, so nothing was changed.")
    undo = plan_undo(done)
    for place in undo.restored:
        place.is_active = True
    for change in undo.reverted:
        change.apply()
    save_rows(done.course, [*undo.restored, *(change.place for change in undo.reverted)])
    done.delete()
    Enrolment.objects.filter(pk__in=[place.pk for place in undo.deleted]).delete()
    return undo
