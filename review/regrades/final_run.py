"""The last stage of a regrade: new grades, keys and totals are saved, each attempt's all at once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import prefetch_related_objects

from exams.grades.marking import marks_changed
from exams.grades.stamps import MARKS_STAMP
from exams.grades.tally import TOTALS, add_up, total
from exams.models import Attempt, Grade, Item, current_grades, with_variants
from exams.sitting.attempts import queue_for_grading
from questions.models import Variant
from review.regrades.models import Correction, Effect, Regrade, Snapshot
from review.regrades.new_marks import (
    Fix,
    Grades,
    NewMarks,
    corrections_of,
    fix_for,
    next_effects,
    remark,
    save_effects,
)
from review.regrades.undo import snapshot_of, states_of


def apply_batch(regrade: Regrade) -> bool:
    """Applies the next batch. Returns False if there was none."""
    effects = list(next_effects(regrade, Effect.Stage.TRIED).select_related("item"))
    ids = {effect.item.attempt_id for effect in effects}
    stamps = _stamps(ids)
    attempts = Attempt.objects.in_bulk(ids)
    changes, retotalled = _work_out(regrade, effects, attempts)
    with transaction.atomic():
        if regrade.lock_if_unchanged():
            Attempt.objects.lock_all(ids)
            # One that was submitted or marked meanwhile waits for the next batch.
            unchanged = {pk for pk, stamp in _stamps(ids).items() if stamp == stamps[pk]}
            _save([change for change in changes if change.item.attempt_id in unchanged])
            for pk in unchanged:
                attempt = attempts[pk]
                if pk in retotalled:
                    attempt.save(update_fields=["points", *TOTALS])
                if not attempt.is_open and not attempt.is_graded:
                    queue_for_grading(attempt)  # a worker may be grading it by the old key
            marks_changed.send(Attempt, attempts=[attempts[pk] for pk in unchanged])
    return bool(effects)


def _work_out(
    regrade: Regrade, effects: Sequence[Effect], attempts: dict[UUID, Attempt]
) -> tuple[list[NewMarks], set[UUID]]:
    """Returns the new marks, and the ids of the attempts whose totals it has set anew. Neither is saved."""
    prefetch_related_objects(effects, "item__variant")
    fixes = {correction.pk: _saved_fix(regrade, correction) for correction in corrections_of(effects)}
    current = current_grades([effect.item for effect in effects])
    worth_before = {key: _worth(grade) for key, grade in current.items()}
    changes = remark(effects, fixes, current)

    def alters_totals(change: NewMarks) -> bool:
        if change.item.waived != change.effect.item.waived:
            return True
        counted = [grade for grade in change.grades if grade.is_current]
        return any(_worth(grade) != worth_before[grade.item_id, grade.part] for grade in counted)

    altered = {change.item.attempt_id for change in changes if alters_totals(change)}
    remarked = [change.item for change in changes if change.item.attempt_id in altered]
    _retotal({pk: attempts[pk] for pk in altered}, remarked, current)
    return changes, altered


def _retotal(attempts: dict[UUID, Attempt], remarked: list[Item], current: Grades) -> None:
    """Sets the attempts' totals, from the items that were marked again and from their other items."""
    rest = Item.objects.filter(attempt__in=list(attempts)).exclude(pk__in=[item.pk for item in remarked])
    others = with_variants(rest, Variant.objects.only("data"))
    their_grades = Grade.objects.filter(item__in=others, is_current=True).select_related("adjustment")
    for grade in their_grades.only("item", "part", "source", "verdict", "score", "adjustment__score"):
        current[grade.item_id, grade.part] = grade
    papers = defaultdict(list)
    for item in remarked + others:
        papers[item.attempt_id].append(item)
    for pk, paper in papers.items():
        attempt = attempts[pk]
        attempt.points = total(item.worth for item in paper)
        if attempt.earned is not None:
            add_up(attempt, paper, current)


def _worth(grade: Grade) -> tuple[float, bool]:
    return grade.final_score, grade.awaits_staff


def _saved_fix(regrade: Regrade, correction: Correction) -> Fix:
    fix = fix_for(regrade, correction)
    if fix.variant.pk is None:
        with transaction.atomic():
            fix.variant.save()
            Correction.objects.filter(pk=correction.pk).update(corrected=fix.variant)
    return fix


def _stamps(ids: Collection[UUID]) -> dict[UUID, object]:
    """For each attempt, a value that changes whenever it is submitted, graded or marked."""
    attempts = Attempt.objects.filter(pk__in=ids).annotate(**MARKS_STAMP)
    return {row[0]: row for row in attempts.values_list("pk", "state", "state_since", "points", *MARKS_STAMP)}


def _save(changes: Sequence[NewMarks]) -> None:
    corrected = [change for change in changes if change.effect.is_corrected]
    items = Item.objects.filter(pk__in=[change.item.pk for change in corrected])
    before = states_of(items)
    Grade.objects.filter(pk__in=[pk for change in changes for pk in change.replaced]).update(is_current=False)
    Grade.objects.bulk_create(grade for change in changes for grade in change.grades)
    alike = defaultdict(list)
    for change in corrected:
        alike[change.item.variant_id, tuple(change.item.waived.items())].append(change.item.pk)
    for (variant_id, waived), ids in alike.items():
        Item.objects.filter(pk__in=ids).update(variant=variant_id, waived=dict(waived))
    after = states_of(items)
    Snapshot.objects.bulk_create(
        snapshot_of(change, before[change.item.pk], after[change.item.pk]) for change in corrected
    )
    save_effects([change.effect for change in changes], Effect.Stage.APPLIED)
