"""Staff never mark a personal midterm, so the marks that its student gave now count in its score."""

import json
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models


def count_own_marks(apps: Apps, _: object) -> None:
    grades = apps.get_model("exams", "Grade").objects
    grades.filter(source="self", item__attempt__purpose="personal").update(source="personal")
    changed = grades.filter(source="personal", is_current=True).values("item__attempt")
    for attempt in apps.get_model("exams", "Attempt").objects.filter(pk__in=changed):
        earned = unmarked = Fraction(0)
        for grade in grades.filter(item__attempt=attempt, is_current=True):
            points = points_of(grade)
            if grade.verdict == "unmarked" and not grade.adjustment:
                unmarked += points
            else:
                earned += points * Fraction((grade.adjustment or grade).score).limit_denominator(100_000)
        attempt.earned = Decimal(round(100 * earned)) / 100
        attempt.unconfirmed = Decimal(round(100 * unmarked)) / 100
        attempt.self_marked = 0
        attempt.save()


def points_of(grade: Any) -> Fraction:
    item = grade.item
    weights = {part["name"]: part["weight"] for part in json.loads(item.variant.data)["parts"]}
    if item.waived.get(grade.part) == "dropped":
        return Fraction(0)
    return Fraction(item.points * weights.get(grade.part, 0), sum(weights.values()))


class Migration(migrations.Migration):
    dependencies = [("exams", "0009_attempt_closed_by_staff")]

    operations = [
        migrations.AlterField(
            model_name="grade",
            name="source",
            field=models.CharField(
                choices=[
                    ("automatic", "Automatic"),
                    ("self", "Self-marked"),
                    ("personal", "Self-marked"),
                    ("staff", "Staff"),
                ],
                default="automatic",
                max_length=10,
            ),
        ),
        migrations.RunPython(count_own_marks),
    ]
