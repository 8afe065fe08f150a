"""Finds the student behind each row of a gradebook. Only a match with the roster is certain."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from courses.models import Enrolment
from courses.roster.identity import Directory, agree, are_named_differently, only_zeros_differ
from courses.roster.person import Person


class Match(NamedTuple):
    student: Enrolment
    doubt: str = ""  # why staff must confirm it


def match_people(
    people: Collection[Person], students: Collection[Enrolment], who_sat: Collection[Enrolment]
) -> dict[Person, Match]:
    """No student is paired with two different people."""
    roster = Directory(student for student in students if not student.is_self_declared)
    matches = _one_to_one({person: _by_identifier(person, roster) for person in people})
    # A student may have sat from an account that was never linked to their row.
    taken = {match.student for match in matches.values()}
    others = Directory(student for student in who_sat if student not in taken)
    placed = {person for person, (student, _) in matches.items() if student.user_id or student in who_sat}
    lacking = [person for person in people if person not in placed]
    return matches | _one_to_one({person: _by_resemblance(person, others) for person in lacking})


def _by_identifier(person: Person, roster: Directory[Enrolment]) -> list[Match]:
    def doubt(student: Enrolment) -> str:
        if not agree(person, student):
            return "The IDs or logins differ."
        return "The names differ." if are_named_differently(person, student) else ""

    return [Match(student, doubt(student)) for student in roster.identified(person)]


def _by_resemblance(person: Person, others: Directory[Enrolment]) -> list[Match]:
    matches = []
    for student in others.resembling(person):
        if student.is_self_declared:
            matches.append(Match(student, "The student typed this name and address."))
        elif agree(person, student) is not False or only_zeros_differ(person, student):
            matches.append(Match(student, "They only look alike."))
    return matches


def _one_to_one(candidates: dict[Person, Sequence[Match]]) -> dict[Person, Match]:
    """Keeps the matches that have no rival, for the person or for the student. Certain beats doubtful."""
    claims: dict[Enrolment, dict[Person, Match]] = defaultdict(dict)
    for person, matches in candidates.items():
        strongest = [match for match in matches if not match.doubt] or matches
        if len(strongest) == 1:
            claims[strongest[0].student][person] = strongest[0]
    unrivalled: dict[Person, Match] = {}
    for rivals in claims.values():
        winners = {person: match for person, match in rivals.items() if not match.doubt} or rivals
        if len(winners) == 1:
            unrivalled |= winners
    return unrivalled
