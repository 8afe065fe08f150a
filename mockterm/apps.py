from importlib import import_module

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.core.management import call_command
from django.db.models.signals import post_migrate


class MocktermConfig(AppConfig):
    name = "mockterm"

    def ready(self) -> None:
        # Not in __init__.py, as is usual, because commands such as `grade` should not load Celery.
        import_module("mockterm.celery")
        post_migrate.connect(_create_cache_table, sender=self)

        from courses.confirmation import about_to_change
        from courses.models import Course
        from mockterm.accounts.proof import note_sign_in
        from mockterm.next_term.archive import watch_archiving

        about_to_change.connect(watch_archiving, sender=Course)
        user_logged_in.connect(note_sign_in)


def _create_cache_table(**_: object) -> None:
    call_command("createcachetable", verbosity=0)
