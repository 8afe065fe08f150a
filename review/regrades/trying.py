"""The second stage of a regrade: the dry run, which changes nothing of any student's."""

from django.db import transaction
from django.db.models import prefetch_related_objects

from exams.marking import current_grades
from review.regrades.models import Outcome, Regrade
from review.regrades.remarking import corrections_of, fix_for, next_outcomes, remark, save_outcomes


def try_batch(regrade: Regrade) -> bool:
    """False if there was nothing left to do."""
    outcomes = list(next_outcomes(regrade, Outcome.Stage.LISTED).select_related("item"))
    prefetch_related_objects(outcomes, "item__variant")
    fixes = {correction.pk: fix_for(regrade, correction) for correction in corrections_of(outcomes)}
    remark(outcomes, fixes, current_grades([outcome.item for outcome in outcomes]))
    with transaction.atomic():
        if regrade.lock_if_unchanged():
            save_outcomes(outcomes, Outcome.Stage.TRIED)
    return bool(outcomes)
