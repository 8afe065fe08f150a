from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0004_undo_regrades"),
    ]

    operations = [
        migrations.AddField(
            model_name="query",
            name="is_reply_read",
            field=models.BooleanField(default=False),
        ),
    ]
