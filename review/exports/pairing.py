"""Finds the student behind each row of a gradebook. Only the roster's word makes a match certain."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from courses.models import Enrolment
from courses.roster.matching import Directory, agree, are_named_differently, only_zeros_differ
from courses.roster.person import Person


class Match(NamedTuple):
    student: Enrolment
    doubt: str = ""  # why staff must confirm it


def pair_up(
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
    return [
        Match(
            student,
            "The student typed this name and address."
            if student.is_self_declared
            else "They only look alike.",
        )
        for student in others.resembling(person)
        if student.is_self_declared
        or agree(person, student) is not False
        or only_zeros_differ(person, student)
    ]


def _one_to_one(candidates: dict[Person, Sequence[Match]]) -> dict[Person, Match]:
    """A certain match stands against doubtful ones. Any other tie matches nobody."""
    claims = defaultdict(list)
    for person, found in candidates.items():
        if len(found := [match for match in found if not match.doubt] or found) == 1:
            claims[found[0].student].append((person, found[0]))
    strongest = ([claim for claim in rivals if not claim[1].doubt] or rivals for rivals in claims.values())
    return dict(rivals[0] for rivals in strongest if len(rivals) == 1)
