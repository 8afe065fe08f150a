"""How far the grader has got with a paper. Nobody else sees a mark until the whole paper has them."""

from collections.abc import Sequence
from typing import cast

from django.core import serializers

from exams.models import Grade, Item
from questions.content import Content


def steps_of(content: Content) -> list[set[str]]:
    """The names of a question's parts, in the smallest groups that follow-through allows."""
    steps: list[set[str]] = []
    for part in content.parts:
        linked = [step for step in steps if step.intersection(part.uses)]
        steps = [step for step in steps if step not in linked]
        steps.append({part.name}.union(*linked))
    return steps


def steps_left(items: Sequence[Item], grades: Sequence[Grade]) -> list[tuple[Item, set[str]]]:
    done = {(grade.item_id, grade.part) for grade in grades}
    steps = [(item, parts) for item in items for parts in steps_of(item.variant.content)]
    return [(item, parts) for item, parts in steps if any((item.pk, name) not in done for name in parts)]


def kept_grades(item: Item) -> list[Grade]:
    """Unsaved grades, from the paper's earlier turns."""
    if not item.marks_so_far:
        return []
    kept = serializers.deserialize("json", item.marks_so_far, ignorenonexistent=True)
    return [cast(Grade, each.object) for each in kept]


def keep_grades(items: Sequence[Item], grades: Sequence[Grade]) -> None:
    """Call this with the attempt locked."""
    for item in items:
        if own := [grade for grade in grades if grade.item_id == item.pk]:
            item.marks_so_far = serializers.serialize("json", own)
    Item.objects.bulk_update(items, ["marks_so_far"])
