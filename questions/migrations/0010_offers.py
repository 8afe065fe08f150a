import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0004_used_code"),
        ("questions", "0009_question_minutes"),
    ]

    operations = [
        migrations.AddField(
            model_name="question",
            name="is_retired",
            field=models.BooleanField(default=False, help_text="Built in, but gone from this release."),
        ),
        migrations.CreateModel(
            name="Exclusion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_new",
                    models.BooleanField(
                        default=False, help_text="An upgrade brought it, and nobody has answered."
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exclusions",
                        to="courses.course",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exclusions",
                        to="questions.question",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("course", "question"), name="one_exclusion_each")
                ],
            },
        ),
    ]
