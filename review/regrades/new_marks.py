"""Marks students' questions again with the corrected keys. The dry run and the real thing both use this."""

import logging
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from django.db.models import QuerySet

from exams.grades.marking import automatic_grades
from exams.grades.tally import supersede, total
from exams.models import Answer, Grade, Item
from exams.sitting.answers import latest_answers
from questions.models import Variant
from review.regrades.comparison import corrected_content
from review.regrades.models import Correction, Decision, Effect, Regrade

logger = logging.getLogger(__name__)

BATCH = 100
BATCH_SECONDS = 1  # of the processor
FINDINGS = "is_corrected", "before", "after", "dropped", "has_staff_grade", "disagreements", "problem"

Grades = dict[tuple[int, str], Grade]


@dataclass(frozen=True)
class Fix:
    """What a regrade does to everyone who saw one variant."""

    variant: Variant  # the one that they saw, if no key is replaced
    decisions: dict[str, str]

    def applied_to(self, item: Item) -> Item:
        """A copy of the item with the fix made. A part that an earlier regrade waived stays so, if left."""
        fixed = copy(item)
        fixed.variant = self.variant
        decided = item.waived | {name: how for name, how in self.decisions.items() if how != Decision.LEAVE}
        fixed.waived = {name: how for name, how in decided.items() if how != Decision.REGRADE}
        return fixed


@dataclass(frozen=True)
class NewMarks:
    """What a regrade would do to one student's question. None of it is saved."""

    effect: Effect
    item: Item
    grades: list[Grade] = field(default_factory=list)
    replaced: list[int] = field(default_factory=list)


def fix_for(regrade: Regrade, correction: Correction) -> Fix:
    """The fix for one variant. A corrected variant that it makes is not yet saved."""
    seen, replayed = correction.seen.content, correction.replayed
    decisions = {name: regrade.decisions[name] for name in correction.doubtful}
    if correction.corrected:
        return Fix(correction.corrected, decisions)
    kept = [name for name, how in decisions.items() if how != Decision.REGRADE]
    content = corrected_content(seen, replayed, kept)
    if content == seen:
        return Fix(correction.seen, decisions)
    variant = Variant(
        version=regrade.version,
        seed=seen.seed,
        fingerprint=correction.seen.fingerprint,
        in_pool=False,
        data=Variant.data_for(content),
        evidence=[],
    )
    return Fix(variant, decisions)


def remark(effects: Sequence[Effect], fixes: Mapping[int, Fix], current: Grades) -> list[NewMarks]:
    """Fills in the effects, and brings `current` up to date. `fixes` are by the id of the correction.

    If answers are costly it stops early, and the rest wait for the next batch.
    """
    answers = _answers_as_marked([effect.item for effect in effects], current)
    changes, stop_at = [], time.thread_time() + BATCH_SECONDS
    for effect in effects:
        changes.append(_remark(effect, fixes[effect.correction_id], answers, current))
        if time.thread_time() >= stop_at:
            break
    return changes


def next_effects(regrade: Regrade, stage: Effect.Stage) -> QuerySet[Effect]:
    """The next batch at this stage. Effects are listed variant by variant, so it spans few variants."""
    return regrade.effects.filter(stage=stage).order_by("pk")[:BATCH]


def corrections_of(effects: Sequence[Effect]) -> QuerySet[Correction]:
    wanted = {effect.correction_id for effect in effects}
    return Correction.objects.filter(pk__in=wanted).select_related("seen", "corrected")


def save_effects(effects: Sequence[Effect], stage: Effect.Stage) -> None:
    """Saves the effects with one update for each group of like ones: far quicker than `bulk_update`."""
    alike = defaultdict(list)
    for effect in effects:
        alike[tuple((name, getattr(effect, name)) for name in FINDINGS)].append(effect.pk)
    for findings, ids in alike.items():
        Effect.objects.filter(pk__in=ids).update(stage=stage, **dict(findings))


def _answers_as_marked(items: Sequence[Item], current: Grades) -> dict[tuple[int, str], Answer]:
    """The answers to mark again: those that were graded, as a drill's first try was, or else the latest."""
    graded = Answer.objects.filter(pk__in=[grade.answer_id for grade in current.values() if grade.answer_id])
    not_graded = {key: answer for key, answer in latest_answers(items).items() if key not in current}
    return not_graded | {(answer.item_id, answer.part): answer for answer in graded}


def _remark(effect: Effect, fix: Fix, answers: Mapping[tuple[int, str], Answer], current: Grades) -> NewMarks:
    old, new = effect.item, fix.applied_to(effect.item)
    graded = {
        part.name: grade for part in old.variant.content.parts if (grade := current.get((old.pk, part.name)))
    }
    effect.before = effect.after = total([_earned(old, current)]) if graded else None
    effect.has_staff_grade = any(grade.is_by_staff for grade in graded.values())
    effect.disagreements = None
    effect.is_corrected = False
    effect.dropped = Decimal(0)
    effect.problem = ""
    if (new.variant_id, new.waived) == (old.variant_id, old.waived):
        return NewMarks(effect, old)
    try:
        grades = automatic_grades(new, answers, only=_affected_parts(old, new) & graded.keys())
    except Exception as error:
        logger.exception("Could not regrade item %s", old.pk)
        effect.problem = f"{type(error).__name__}: {error}"[:1000]
        return NewMarks(effect, old)
    replaced = supersede(current, grades)
    effect.is_corrected = True
    effect.has_staff_grade = any(current[new.pk, name].is_by_staff for name in graded)
    effect.disagreements = _disagreements(new, grades) or None
    effect.dropped = total([old.worth - new.worth])
    effect.after = total([_earned(new, current)]) if graded else None
    return NewMarks(effect, new, grades, replaced)


def _disagreements(item: Item, grades: Sequence[Grade]) -> tuple[tuple[str, float, float], ...]:
    """Where a staff mark stands over a new grade that gives other points."""
    found = []
    for grade in grades:
        if grade.verdict not in Grade.SAYS_NOTHING and grade.final_score != grade.score:
            points = float(item.points_for(item.variant.content.part(grade.part)))
            found.append((grade.part, points * grade.final_score, points * grade.score))
    return tuple(found)


def _affected_parts(old: Item, new: Item) -> set[str]:
    """Those with a new key or decision, and those that follow on from them. The others keep their grades."""
    affected: set[str] = set()
    old_keys, new_keys = old.variant.content.keys, new.variant.content.keys
    for part in new.variant.content.parts:
        has_new_key = old_keys.get(part.name) != new_keys.get(part.name)
        has_new_decision = old.waived.get(part.name) != new.waived.get(part.name)
        if has_new_key or has_new_decision or affected.intersection(part.uses):
            affected.add(part.name)
    return affected


def _earned(item: Item, current: Grades) -> Fraction:
    earned = Fraction(0)
    for part in item.variant.content.parts:
        grade = current.get((item.pk, part.name))
        if grade and not grade.awaits_staff:
            earned += item.points_for(part) * grade.share
    return earned
