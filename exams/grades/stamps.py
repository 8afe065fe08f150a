"""Tells cheaply whether a mark, or any mark of some attempts, has changed."""

from django.db.models import Count, Max, Q, Sum

from exams.models import Item, current_grades

# Aggregates over attempts. A grade may be added, or made current again, and an adjustment made or taken back.
MARKS_STAMP = {
    "grade_count": Count("items__grades"),
    "current_ids": Sum("items__grades", filter=Q(items__grades__is_current=True)),
    "adjusted_count": Count("items__grades__adjustment"),
    "last_adjustment": Max("items__grades__adjustment"),
}


def part_stamp(item: Item, part: str) -> str:
    """Names a part's mark as it is now. A form carries it, so that it undoes no mark that it did not show."""
    grade = current_grades([item]).get((item.pk, part))
    return f"{grade.pk} {grade.adjustment_id}" if grade else "none"
