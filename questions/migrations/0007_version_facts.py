from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("questions", "0006_bulk_turns")]

    operations = [
        migrations.AddField(
            model_name="version",
            name="facts",
            field=models.JSONField(
                blank=True, default=list, help_text="The parts that no machine has checked."
            ),
        ),
    ]
