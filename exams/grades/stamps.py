"""Tells cheaply whether any mark of some attempts has changed."""

from django.db.models import Count, Max, Q, Sum

# Aggregates over attempts. A grade may be added, or made current again, and an adjustment made or taken back.
MARKS_STAMP = {
    "grade_count": Count("items__grades"),
    "current_ids": Sum("items__grades", filter=Q(items__grades__is_current=True)),
    "adjusted_count": Count("items__grades__adjustment"),
    "last_adjustment": Max("items__grades__adjustment"),
}
