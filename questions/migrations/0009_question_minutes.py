import json

from django.apps.registry import Apps
from django.db import migrations, models

MINUTES_A_PART = 2


def weigh_questions(apps: Apps, schema_editor: object) -> None:
    """No earlier text says how long it takes. A question with no variant yet is weighed when it passes."""
    questions = apps.get_model("questions", "Question").objects
    variants = apps.get_model("questions", "Variant").objects
    for pk, version in list(questions.exclude(current=None).values_list("pk", "current")):
        if data := variants.filter(version=version).values_list("data", flat=True).first():
            questions.filter(pk=pk).update(minutes=MINUTES_A_PART * len(json.loads(data)["parts"]))


class Migration(migrations.Migration):
    dependencies = [("questions", "0008_attach_images")]

    operations = [
        migrations.AddField(
            model_name="question",
            name="minutes",
            field=models.PositiveSmallIntegerField(default=6, help_text="The work that it takes."),
        ),
        migrations.RunPython(weigh_questions, migrations.RunPython.noop),
    ]
