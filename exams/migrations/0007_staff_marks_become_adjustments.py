"""A change of points was a staff grade, which hid the grade before it. That one becomes current again."""

from collections.abc import Sequence
from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def make_adjustments(apps: Apps, _: object) -> None:
    grades = apps.get_model("exams", "Grade").objects
    adjustments = apps.get_model("exams", "Adjustment").objects
    for item, part in set(grades.filter(source="staff").values_list("item", "part")):
        history = list(grades.filter(item=item, part=part).order_by("pk"))
        changes = [grade for index, grade in enumerate(history) if is_a_change(grade, history[:index])]
        kept = [grade for grade in history if grade not in changes]
        for change in changes:
            adjustment = adjustments.create(
                item_id=item,
                part=part,
                score=change.score,
                reason=change.message,
                author_id=change.author_id,
                created_at=change.created_at,
            )
            grades.filter(pk=change.pk).delete()
            if change.is_current:
                beneath = grade_beneath(change, kept) or grades.model(
                    item_id=item,
                    part=part,
                    answer_id=change.answer_id,
                    variant_id=change.variant_id,
                    verdict="unmarked",
                    score=0,
                )
                beneath.is_current, beneath.adjustment = True, adjustment
                beneath.save()


def is_a_change(grade: Any, earlier: Sequence[Any]) -> bool:
    """As against a mark from the desk, which ticks some lines, or gives nothing to an answer that waited."""
    if grade.source != "staff" or grade.criteria:
        return False
    was_waiting = bool(earlier) and (earlier[-1].verdict == "unmarked" or earlier[-1].source == "self")
    return grade.score > 0 or not was_waiting


def grade_beneath(change: Any, kept: Sequence[Any]) -> Any:
    """The desk's mark that the change replaced, or else the grade that would count without staff.

    A desk's mark that another grade followed may have been taken back, so it stays in the history.
    """
    earlier = [grade for grade in kept if grade.pk < change.pk]
    if earlier and earlier[-1].source == "staff" and earlier[-1].answer_id == change.answer_id:
        return earlier[-1]
    beneath = None
    for grade in kept:
        is_self_marked = beneath and beneath.source == "self" and beneath.answer_id == grade.answer_id
        if grade.source != "staff" and not (is_self_marked and grade.verdict == "unmarked"):
            beneath = grade
    return beneath


class Migration(migrations.Migration):
    """Alone, since PostgreSQL will not alter a table in the transaction that changed its rows."""

    dependencies = [("exams", "0006_adjustment")]

    operations = [migrations.RunPython(make_adjustments)]
