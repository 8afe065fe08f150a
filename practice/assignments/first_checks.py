"""Which checks of a try at an assignment earn credit, and the order in which they must come."""

from collections.abc import Collection
from string import ascii_lowercase

from exams.models import Answer, Attempt, Grade, Item
from exams.sitting.dealing import items_seen_by
from practice.models import Check
from questions.content import Part


class OutOfOrder(Exception):
    """The feedback on this part could give away another. The message is for the student."""


def may_earn_credit(item: Item, part: Part) -> bool:
    """Of a part that has not been checked, on a try whose solution is still hidden."""
    if part.is_marked_by_hand:
        return not was_handed_in_elsewhere(item, part)
    return not was_marked_elsewhere(item)


def was_handed_in_elsewhere(item: Item, part: Part) -> bool:
    """A model answer hardly changes with the numbers, so a written part is handed in on one try only."""
    checks = Check.objects.filter(drill__attempt__assigned=item.attempt.assigned_id, counts=True)
    return checks.filter(answer__part=part.name).exclude(drill=item.attempt_id).exists()


def follows_a_model_answer(answer: Answer) -> bool:
    """Whether, before this was handed in, they had compared the part or opened its solution in a drill.

    It still counts, or an honest look at a solution would put its points out of reach. Its marker is told.
    """
    item = answer.item
    others = items_seen_by(item.attempt.enrolment).exclude(pk=item.pk)
    drills = others.filter(
        attempt__purpose=Attempt.Purpose.DRILL,
        variant__version__question__slug=item.variant.version.question.slug,
    )
    return Grade.objects.filter(item__in=drills, part=answer.part, created_at__lt=answer.saved_at).exists()


def was_marked_elsewhere(item: Item) -> bool:
    """Whether the student has had the same numbers marked or solved in another exam, drill or try."""
    twins = items_seen_by(item.attempt.enrolment).filter(variant__fingerprint=item.variant.fingerprint)
    return Grade.objects.filter(item__in=twins.exclude(pk=item.pk)).exists()


def require_order(item: Item, part: Part, checked: Collection[str]) -> None:
    """A part comes after those that it follows on from, and a written one after all that the grader marks."""
    for letter, other in zip(ascii_lowercase, item.variant.content.parts, strict=False):
        if other.name in checked or other.name in item.waived or other.is_marked_by_hand:
            continue
        if other.name in part.uses:
            raise OutOfOrder(f"Check ({letter}) first, since this part follows on from it.")
        if part.is_marked_by_hand:
            raise OutOfOrder(f"Check ({letter}) first, since the model answer could give it away.")
