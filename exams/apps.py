from django.apps import AppConfig
from django.db.models.signals import post_save


class ExamsConfig(AppConfig):
    name = "exams"

    def ready(self) -> None:
        from courses.claims import linked
        from exams.definition.edits import edited
        from exams.sitting.deadlines import follow_edit, follow_link, follow_time_zone

        edited.connect(follow_edit)
        linked.connect(follow_link)
        post_save.connect(follow_time_zone, sender="courses.Course")
