from importlib import import_module

from django.apps import AppConfig


class MocktermConfig(AppConfig):
    name = "mockterm"

    def ready(self) -> None:
        # Not in __init__.py, as is usual, because commands such as `grade` should not load Celery.
        import_module("mockterm.celery")
