from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "practice"

    def ready(self) -> None:
        from exams.grades.marking import marks_changed
        from practice.assignments.credit import update_worksheets

        marks_changed.connect(update_worksheets)
