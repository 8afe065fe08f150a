from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("questions", "0010_offers"),
    ]

    operations = [
        migrations.AddField(
            model_name="question",
            name="not_on_sheet",
            field=models.JSONField(blank=True, default=list, help_text="The formulas that it asks for."),
        ),
    ]
