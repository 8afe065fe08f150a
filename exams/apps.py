from django.apps import AppConfig
from django.db.models.signals import post_save


class ExamsConfig(AppConfig):
    name = "exams"

    def ready(self) -> None:
        from courses.claims import linked
        from exams.retiming import follow_link, follow_time_zone

        linked.connect(follow_link)
        post_save.connect(follow_time_zone, sender="courses.Course")
