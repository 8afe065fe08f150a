from django.apps.registry import Apps
from django.db import migrations

FIRST_RELEASE = [
    "core-midterm",
    "foundations-midterm",
    "prerequisites-check",
    "regression-midterm",
    "statistics-quiz",
]


def note_the_first_exams(apps: Apps, schema_editor: object) -> None:
    """Every course began with these, so one that it has deleted since is not news."""
    answer = apps.get_model("exams", "AnsweredOffer")
    exams = apps.get_model("exams", "Exam").objects.filter(slug__in=FIRST_RELEASE)
    copies = {(course, slug): pk for pk, course, slug in exams.values_list("pk", "course", "slug")}
    answer.objects.bulk_create(
        answer(course_id=course, slug=slug, copy_id=copies.get((course, slug)))
        for course in apps.get_model("courses", "Course").objects.values_list("pk", flat=True)
        for slug in FIRST_RELEASE
    )


class Migration(migrations.Migration):
    dependencies = [("exams", "0013_offers")]

    operations = [migrations.RunPython(note_the_first_exams, migrations.RunPython.noop)]
