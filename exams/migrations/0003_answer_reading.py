import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("exams", "0002_grade_reading"),
        ("questions", "0002_variant_data_as_text"),
    ]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="reading",
            field=models.TextField(
                blank=True, help_text="How the text was read, or why it was not, as HTML."
            ),
        ),
        migrations.AddField(
            model_name="answer",
            name="reading_status",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name="answer",
            name="read_for",
            field=models.ForeignKey(
                blank=True,
                help_text="The variant whose form the text was read by. Empty if no reading was kept.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="questions.variant",
            ),
        ),
    ]
