from django.apps import AppConfig
from django.db.models.signals import post_save


class ExamsConfig(AppConfig):
    name = "exams"

    def ready(self) -> None:
        from courses.claims import linked
        from courses.confirmation import about_to_change
        from courses.models import Course
        from courses.roster.plan import rows_saved
        from exams.definition.edits import edited
        from exams.effects import watch_course, watch_exam
        from exams.models import Exam
        from exams.sitting.deadlines import follow_course, follow_edit, follow_link, follow_time_zone

        about_to_change.connect(watch_course, sender=Course)
        about_to_change.connect(watch_exam, sender=Exam)
        edited.connect(follow_edit)
        linked.connect(follow_link)
        rows_saved.connect(follow_course)
        post_save.connect(follow_time_zone, sender=Course)
