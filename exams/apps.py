from django.apps import AppConfig


class ExamsConfig(AppConfig):
    name = "exams"

    def ready(self) -> None:
        from courses.claims import linked
        from exams.retiming import follow_link

        linked.connect(follow_link)
