"""Which grade of a part counts, and what an attempt's grades add up to. Nothing here is saved."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction

from exams.models import Attempt, Grade, Item

TOTALS = "earned", "self_marked", "unconfirmed"


def supersede(current: dict[tuple[int, str], Grade], grades: Iterable[Grade]) -> list[int]:
    """Puts into `current` each grade that takes over, and returns the ids of those that it replaces.

    An adjustment passes on to the new grade.
    """
    replaced = []
    for grade in grades:
        earlier = current.get((grade.item_id, grade.part))
        grade.is_current = earlier is None or _replaces(grade, earlier)
        if not grade.is_current:
            continue
        current[grade.item_id, grade.part] = grade
        if earlier:
            replaced.append(earlier.pk)
            grade.adjustment = None if _gives_the_points(grade, earlier) else earlier.adjustment
    return replaced


def add_up(attempt: Attempt, items: Iterable[Item], current: Mapping[tuple[int, str], Grade]) -> None:
    """Sets the attempt's `TOTALS`, given all of its items."""
    graded = [
        (item.points_for(part), current[item.pk, part.name])
        for item in items
        for part in item.variant.content.parts
        if (item.pk, part.name) in current
    ]
    attempt.earned = total(points * grade.share for points, grade in graded if not grade.awaits_staff)
    attempt.self_marked = total(points * grade.share for points, grade in graded if grade.awaits_staff)
    attempt.unconfirmed = total(points for points, grade in graded if grade.awaits_staff)


def total(points: Iterable[Fraction]) -> Decimal:
    """The sum, rounded once to two places."""
    return Decimal(round(100 * sum(points))) / 100


def _gives_the_points(grade: Grade, earlier: Grade) -> bool:
    """When everyone is given a faulty part's points, that includes those whom staff had marked."""
    return grade.verdict == Grade.Verdict.CREDITED and earlier.verdict != Grade.Verdict.CREDITED


def _replaces(grade: Grade, earlier: Grade) -> bool:
    """The desk's mark outranks all others. A self-mark outranks a regrade that leaves its answer unmarked."""
    if _gives_the_points(grade, earlier):
        return True
    if earlier.source == Grade.Source.STAFF:
        return grade.source == Grade.Source.STAFF
    if earlier.is_self_marked:
        return grade.verdict != Grade.Verdict.UNMARKED or grade.answer_id != earlier.answer_id
    return True
