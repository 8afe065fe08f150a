"""The Celery app. The database is the truth, and the broker is only the doorbell."""

import logging
import os
from typing import Any

from celery import Celery
from celery.contrib.django.task import DjangoTask
from django.conf import settings
from django.db import transaction

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mockterm.settings")
logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3


class Doorbell(DjangoTask):  # type: ignore[misc]
    def delay_on_commit(self, *args: Any, **kwargs: Any) -> None:
        """A broker that is down fails no request: the work is on record, and the sweep will ring again."""

        def ring() -> None:
            try:
                self.delay(*args, **kwargs)
            except Exception as error:
                logger.warning("Could not send %s: %s", self.name, error)

        transaction.on_commit(ring)


def _broker() -> dict[str, Any]:
    if not settings.BROKER_URL:
        return {
            "broker_url": f"sqlite:///{settings.DATA_DIR / 'broker.sqlite3'}",
            "broker_transport": "mockterm.broker:Transport",
        }
    # Without these, sending to a Redis that is down blocks for 19 s or more.
    options = {"max_retries": 0, "socket_timeout": 0.5, "socket_connect_timeout": 0.5}
    return {"broker_url": settings.BROKER_URL, "broker_transport_options": options}


app = Celery("mockterm", task_cls=Doorbell)
app.set_default()
app.conf.update(
    **_broker(),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue="bulk",
    task_routes={
        name: {"queue": "marks"} for name in ("exams.tasks.*", "practice.tasks.*", "mockterm.tasks.sweep")
    },
    task_ignore_result=True,
    task_publish_retry=False,
    task_time_limit=300,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        "sweep": {"task": "mockterm.tasks.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": 10}}
    },
)
app.autodiscover_tasks()
