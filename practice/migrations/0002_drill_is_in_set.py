from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("practice", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="drill",
            name="is_in_set",
            field=models.BooleanField(
                default=False, help_text="One of a list, such as the questions missed."
            ),
        ),
    ]
