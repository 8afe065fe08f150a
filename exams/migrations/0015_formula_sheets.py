from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("exams", "0014_first_exams_were_offered"),
    ]

    operations = [
        migrations.AddField(
            model_name="printout",
            name="standard_formulas",
            field=models.TextField(blank=True, help_text="Those on its sheet, as Markdown."),
        ),
    ]
