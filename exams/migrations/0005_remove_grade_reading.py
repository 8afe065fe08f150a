from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("exams", "0004_move_readings_to_answers")]

    operations = [migrations.RemoveField(model_name="grade", name="reading")]
