from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]

    operations = [
        migrations.RenameModel("Outcome", "Effect"),
        migrations.RenameIndex("effect", new_name="effects_by_stage", old_name="outcomes_by_stage"),
        migrations.AlterField(
            "effect",
            "regrade",
            models.ForeignKey("review.regrade", models.CASCADE, related_name="effects", db_index=False),
        ),
        migrations.AlterField(
            "effect",
            "correction",
            models.ForeignKey("review.correction", models.CASCADE, related_name="effects"),
        ),
        migrations.AlterField(
            "effect", "item", models.ForeignKey("exams.item", models.CASCADE, related_name="effects")
        ),
    ]
