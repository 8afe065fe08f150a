from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef, Subquery


def move_readings(apps: Apps, _: object) -> None:
    """An answer that was graded more than once takes the reading that its paper showed."""
    grades = apps.get_model("exams", "Grade").objects.filter(answer=OuterRef("pk")).exclude(reading="")
    shown = grades.order_by("-is_current", "-pk")
    answers = apps.get_model("exams", "Answer").objects.filter(Exists(grades))
    answers.update(
        reading=Subquery(shown.values("reading")[:1]),
        reading_status="read",
        read_for=Subquery(shown.values("variant")[:1]),
    )


class Migration(migrations.Migration):
    """Alone, since PostgreSQL will not alter a table in the transaction that changed its rows."""

    dependencies = [("exams", "0003_answer_reading")]

    operations = [migrations.RunPython(move_readings, migrations.RunPython.noop)]
