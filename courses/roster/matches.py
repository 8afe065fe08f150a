"""Finds the place in a course that each line of a list describes."""

from collections import Counter
from collections.abc import Sequence

from courses.models import Course, Enrolment, Role
from courses.roster.identity import (
    Directory,
    agree,
    are_named_differently,
    identifiers,
    name_words,
    only_zeros_differ,
)
from courses.roster.person import Person
from courses.roster.reader import RosterEntry
from courses.sheets.sheet import BadFile


def students_listed(course: Course, entries: Sequence[RosterEntry]) -> list[Enrolment]:
    """Raises `BadFile` unless each is found. The roster comes before an account's own word."""
    students = list(course.enrolments.filter(role=Role.STUDENT, is_active=True).order_by("name", "pk"))
    found = match(entries, [each for each in students if not each.is_self_declared])
    others = [entry for entry in entries if entry not in found]
    found |= match(others, [each for each in students if each.is_self_declared])
    if unknown := [entry for entry in entries if entry not in found]:
        raise BadFile(
            *(f"Line {line}: no student in the course fits “{who.label}”." for line, who in unknown)
        )
    return list(found.values())


def match(entries: Sequence[RosterEntry], places: Sequence[Enrolment]) -> dict[RosterEntry, Enrolment]:
    """By identifier; failing that, by a name that is unique on both sides and that nothing contradicts."""
    directory = Directory(places)
    identified = {entry: directory.identified(entry.person) for entry in entries}
    taken = {place for found in identified.values() for place in found}
    names = Counter(name_words(entry.person) for entry, found in identified.items() if not found)
    matches, lines, problems = {}, dict[Enrolment, int](), []
    for entry, found in identified.items():
        line, person = entry
        namesakes = [] if found else [place for place in directory.namesakes(person) if place not in taken]
        possible = [place for place in namesakes if agree(place, person) is None]
        if not identifiers(person) or (len(possible) == 1 and names[name_words(person)] == 1):
            found = found or [place for place in possible if place.name == person.name] or possible
        if problem := _conflict(person, found, namesakes):
            problems.append(f"Line {line}: {problem}")
        elif found and found[0] in lines:
            problems.append(f"Line {line}: this and line {lines[found[0]]} both describe {found[0]}.")
        elif found:
            matches[entry], lines[found[0]] = found[0], line
    if problems:
        raise BadFile(*problems)
    return matches


def _conflict(person: Person, found: Sequence[Enrolment], namesakes: Sequence[Enrolment]) -> str | None:
    if len(found) > 1:
        return f"this fits both {found[0]} and {found[1]}, who are two people in the course."
    for place in [*found, *namesakes]:
        if only_zeros_differ(place, person) and len(person.student_id) < len(place.student_id):
            return f"{place} has the ID {place.student_id}, not {person.student_id}. Keep the leading zeros."
    if found and _are_strangers(found[0], person):
        return f"{person.name} has an ID, login or email that belongs to {found[0]}."
    return None


def _are_strangers(place: Enrolment, person: Person) -> bool:
    """Another name and another identifier: more likely a typing slip than one person's new details."""
    ours, theirs = identifiers(place), identifiers(person)
    differs = any(theirs.get(name, value) != value for name, value in ours.items())
    return differs and are_named_differently(place, person)
