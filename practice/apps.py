from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "practice"

    def ready(self) -> None:
        from courses.confirmation import about_to_change
        from courses.models import Course
        from exams.grades.marking import marks_changed
        from practice.assignments.credit import update_worksheets
        from practice.effects import watch_practice

        about_to_change.connect(watch_practice, sender=Course)
        marks_changed.connect(update_worksheets)
