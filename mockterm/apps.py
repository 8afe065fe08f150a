from importlib import import_module

from django.apps import AppConfig
from django.core.management import call_command
from django.core.signals import request_started
from django.db.models.signals import post_migrate

from mockterm.connections import refresh_connection


class MocktermConfig(AppConfig):
    name = "mockterm"

    def ready(self) -> None:
        # Not in __init__.py, as is usual, because commands such as `grade` should not load Celery.
        import_module("mockterm.celery")
        post_migrate.connect(_create_cache_table, sender=self)
        request_started.connect(refresh_connection)


def _create_cache_table(**_: object) -> None:
    call_command("createcachetable", verbosity=0)
