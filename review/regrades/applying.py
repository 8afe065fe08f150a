"""The last stage of a regrade: new grades, keys and totals are saved, each attempt's all at once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Prefetch, prefetch_related_objects

from exams.attempts import queue_for_grading
from exams.marking import current_grades
from exams.models import Attempt, Grade, Item
from exams.tally import TOTALS, add_up, total
from questions.models import Variant
from review.regrades.models import Correction, Outcome, Regrade
from review.regrades.remarking import (
    Change,
    Fix,
    corrections_of,
    fix_for,
    next_outcomes,
    remark,
    save_outcomes,
)


def apply_batch(regrade: Regrade) -> bool:
    """False if there was nothing left to do."""
    outcomes = list(next_outcomes(regrade, Outcome.Stage.TRIED).select_related("item"))
    ids = {outcome.item.attempt_id for outcome in outcomes}
    stamps = _stamps(ids)
    attempts = Attempt.objects.in_bulk(ids)
    changes, retotalled = _work_out(regrade, outcomes, attempts)
    with transaction.atomic():
        if regrade.lock_if_unchanged():
            list(
                Attempt.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True).values("pk")
            )
            # One that was submitted or marked meanwhile waits for the next batch.
            steady = {pk for pk, stamp in _stamps(ids).items() if stamp == stamps[pk]}
            _save([change for change in changes if change.item.attempt_id in steady])
            for attempt in retotalled:
                if attempt.pk in steady:
                    attempt.save(update_fields=["points", *TOTALS])
            for pk in steady:
                if not attempts[pk].is_open and not attempts[pk].is_graded:
                    queue_for_grading(attempts[pk])  # a worker may be grading it by the old key
    return bool(outcomes)


def _work_out(
    regrade: Regrade, outcomes: Sequence[Outcome], attempts: dict[UUID, Attempt]
) -> tuple[list[Change], list[Attempt]]:
    """The changes, and the attempts whose totals they alter, with those totals set."""
    prefetch_related_objects(outcomes, "item__variant")
    fixes = {correction.pk: _saved_fix(regrade, correction) for correction in corrections_of(outcomes)}
    current = current_grades([outcome.item for outcome in outcomes])
    worth_before = {key: _worth(grade) for key, grade in current.items()}
    changes = remark(outcomes, fixes, current)
    altered = {
        change.item.attempt_id
        for change in changes
        if change.item.waived != change.outcome.item.waived
        or any(g.is_current and _worth(g) != worth_before[g.item_id, g.part] for g in change.grades)
    }
    remarked = [change.item for change in changes if change.item.attempt_id in altered]
    others = list(
        Item.objects.filter(attempt__in=altered)
        .exclude(pk__in=[item.pk for item in remarked])
        .prefetch_related(Prefetch("variant", Variant.objects.only("data")))
    )
    their_grades = Grade.objects.filter(item__in=others, is_current=True)
    for grade in their_grades.only("item", "part", "source", "verdict", "score"):
        current[grade.item_id, grade.part] = grade
    papers = defaultdict(list)
    for item in remarked + others:
        papers[item.attempt_id].append(item)
    for pk, paper in papers.items():
        attempts[pk].points = total(item.worth for item in paper)
        if attempts[pk].earned is not None:
            add_up(attempts[pk], paper, current)
    return changes, [attempts[pk] for pk in papers]


def _worth(grade: Grade) -> tuple[float, bool]:
    return grade.score, grade.awaits_staff


def _saved_fix(regrade: Regrade, correction: Correction) -> Fix:
    fix = fix_for(regrade, correction)
    if fix.variant.pk is None:
        with transaction.atomic():
            fix.variant.save()
            Correction.objects.filter(pk=correction.pk).update(corrected=fix.variant)
    return fix


def _stamps(ids: Collection[UUID]) -> dict[UUID, object]:
    """For each attempt, something that changes whenever what was read of it goes stale."""
    attempts = Attempt.objects.filter(pk__in=ids).annotate(last_grade=Max("items__grades"))
    return {row[0]: row for row in attempts.values_list("pk", "state", "state_since", "points", "last_grade")}


def _save(changes: Sequence[Change]) -> None:
    Grade.objects.filter(pk__in=[pk for change in changes for pk in change.replaced]).update(is_current=False)
    Grade.objects.bulk_create(grade for change in changes for grade in change.grades)
    alike = defaultdict(list)
    for change in changes:
        if change.outcome.is_corrected:
            alike[change.item.variant_id, tuple(change.item.waived.items())].append(change.item.pk)
    for (variant_id, waived), ids in alike.items():
        Item.objects.filter(pk__in=ids).update(variant=variant_id, waived=dict(waived))
    save_outcomes([change.outcome for change in changes], Outcome.Stage.APPLIED)
