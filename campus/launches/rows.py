"""Finds the row of the roster that a launch describes."""

from django.db.models import Q

from campus.launches.message import Message
from campus.people import is_name_in_private, name_in_private
from courses import claims
from courses.enrolment import REMOVED, Refused
from courses.models import Course, Enrolment, Role
from courses.roster.identity import are_named_differently, identifiers
from courses.roster.person import Person
from courses.roster.plan import Change


def take_row(place: Enrolment, message: Message) -> None:
    """Gives a student's place its row, or else the platform's details. Raises `Refused` for a removed row.

    The platform's word makes them one of the roster, unless a row of it may be theirs. They are then
    "not on the roster", and a personal code or the instructor links them, as after a join code.
    """
    person, rows = message.person, _rows_like(place.course, message)
    if len(rows) == 1 and rows[0].user_id is None and not _contradicts(rows[0], person):
        if rows[0].is_active:
            claims.link(place, rows[0])
            return
        if message.role == Role.STUDENT:
            raise Refused(REMOVED)
    Change(place, person).apply()
    if message.role == Role.STUDENT and not rows and not claims.unclaimed_rows(place.course).exists():
        place.is_self_declared = False
    place.save()


def _rows_like(course: Course, message: Message) -> list[Enrolment]:
    """Asks the database, since the course is locked and a whole class may arrive at once."""
    alike = Q(name=name_in_private(message.subject))
    for field in identifiers(message.person):
        alike |= Q(**{f"{field}__iexact": getattr(message.person, field)})
    return list(course.enrolments.filter(alike, is_self_declared=False, is_simulated=False))


def _contradicts(row: Enrolment, person: Person) -> bool:
    """A student can edit their own ID number in Moodle, so nothing else may disagree."""
    theirs = identifiers(person)
    differs = any(theirs.get(field, value) != value for field, value in identifiers(row).items())
    return differs or (are_named_differently(row, person) and not is_name_in_private(row.name))
