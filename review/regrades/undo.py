"""Puts back what a regrade changed, wherever nothing has changed it again."""

from collections.abc import Iterable
from typing import TypedDict

from django.db import transaction
from django.db.models import QuerySet

from exams.grades.marking import marks_changed
from exams.grades.tally import TOTALS, add_up, total
from exams.models import Attempt, Grade, Item, current_grades, items_of
from exams.sitting.attempts import queue_for_grading
from review.regrades.models import Effect, Regrade, Snapshot
from review.regrades.new_marks import NewMarks, next_effects


class ItemState(TypedDict):
    variant: int
    waived: dict[str, str]
    marks: dict[str, list[int | None]]  # by part, the ids of its current grade and of that one's adjustment


def states_of(items: QuerySet[Item]) -> dict[int, ItemState]:
    """By the id of the item."""
    states = {
        pk: ItemState(variant=variant, waived=waived, marks={})
        for pk, variant, waived in items.values_list("pk", "variant", "waived")
    }
    grades = Grade.objects.filter(item__in=items, is_current=True)
    for item, part, grade, adjustment in grades.values_list("item", "part", "pk", "adjustment"):
        states[item]["marks"][part] = [grade, adjustment]
    return states


def snapshot_of(change: NewMarks, before: ItemState, after: ItemState) -> Snapshot:
    """It leaves out written parts that the regrade did not touch, so marking them hinders no undo."""
    parts = [
        part.name
        for part in change.item.variant.content.parts
        if not part.is_marked_by_hand or before["waived"].get(part.name) != after["waived"].get(part.name)
    ]
    return Snapshot(effect=change.effect, before=_only(parts, before), after=_only(parts, after))


def changed_since(regrade: Regrade) -> list[int]:
    """The ids of the effects that an undo would leave alone."""
    now = states_of(Item.objects.filter(effects__regrade=regrade))
    snapshots = Snapshot.objects.filter(effect__regrade=regrade)
    return [
        effect
        for effect, item, after in snapshots.values_list("effect", "effect__item", "after")
        if not _is_still(after, now[item])
    ]


def undo_batch(regrade: Regrade) -> bool:
    """Undoes the next batch, one attempt at a time. Returns False if there was none."""
    effects = list(next_effects(regrade, Effect.Stage.APPLIED).select_related("item", "snapshot"))
    for effect in effects:
        with transaction.atomic():
            if not regrade.lock_if_unchanged():
                break
            is_undone = not effect.is_corrected or _restore(effect.item, effect.snapshot)
            effect.stage = Effect.Stage.UNDONE if is_undone else Effect.Stage.KEPT
            effect.save(update_fields=["stage"])
    return bool(effects)


def _restore(item: Item, snapshot: Snapshot) -> bool:
    """Returns False, having done nothing, if the item is not as the regrade left it."""
    attempt = Attempt.objects.locked(item.attempt_id)
    stored = Item.objects.filter(pk=item.pk)
    if not _is_still(snapshot.after, states_of(stored)[item.pk]):
        return False
    stored.update(variant=snapshot.before["variant"], waived=snapshot.before["waived"])
    _grades_in(snapshot.after).update(is_current=False)
    _grades_in(snapshot.before).update(is_current=True)
    items = items_of(attempt.pk)
    attempt.points = total(each.worth for each in items)
    if attempt.earned is not None:
        add_up(attempt, items, current_grades(items))
    attempt.save(update_fields=["points", *TOTALS])
    marks_changed.send(Attempt, attempts=[attempt])
    if not attempt.is_open and not attempt.is_graded:
        queue_for_grading(attempt)  # a worker may be grading it by the other key
    return True


def _only(parts: Iterable[str], state: ItemState) -> ItemState:
    marks = {part: state["marks"].get(part, []) for part in parts}
    return ItemState(variant=state["variant"], waived=state["waived"], marks=marks)


def _is_still(then: ItemState, now: ItemState) -> bool:
    return _only(then["marks"], now) == then


def _grades_in(state: ItemState) -> QuerySet[Grade]:
    return Grade.objects.filter(pk__in=[mark[0] for mark in state["marks"].values() if mark])
