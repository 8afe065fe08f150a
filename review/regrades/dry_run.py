"""The second stage of a regrade: the dry run, which changes nothing of any student's."""

from django.db import transaction
from django.db.models import prefetch_related_objects

from exams.models import current_grades
from review.regrades.models import Effect, Regrade
from review.regrades.new_marks import corrections_of, fix_for, next_effects, remark, save_effects


def dry_run_batch(regrade: Regrade) -> bool:
    """Records what the regrade would do to the next batch. Returns False if there was none."""
    effects = list(next_effects(regrade, Effect.Stage.LISTED).select_related("item"))
    prefetch_related_objects(effects, "item__variant")
    fixes = {correction.pk: fix_for(regrade, correction) for correction in corrections_of(effects)}
    changes = remark(effects, fixes, current_grades([effect.item for effect in effects]))
    with transaction.atomic():
        if regrade.lock_if_unchanged():
            save_effects([change.effect for change in changes], Effect.Stage.TRIED)
    return bool(effects)
