from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0006_archive_and_delete"),
    ]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="email",
            field=models.EmailField(
                blank=True,
                help_text="None for an account that a campus system made.",
                max_length=254,
                null=True,
                unique=True,
            ),
        ),
    ]
