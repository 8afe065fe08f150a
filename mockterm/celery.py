"""The Celery app. The database is the truth, and the broker is only the doorbell.

Each task states its name, and `QUEUE_OF_TASK` gives its queue. A name never changes, even if its task moves:
messages that were queued before an upgrade still carry it.
"""

import logging
import os
import time
from typing import Any

from celery import Celery
from celery.contrib.django.task import DjangoTask
from celery.schedules import crontab
from django.conf import settings
from django.db import transaction

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mockterm.settings")
logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3
SECONDS_TO_LEAVE_A_DEAD_BROKER = 5
QUEUE_OF_TASK = {
    "exams.tasks.grade": "marks",
    "practice.tasks.mark": "marks",
    "mockterm.tasks.sweep": "marks",
    "campus.tasks.send_scores": "bulk",
    "mockterm.tasks.ping": "bulk",
    "mockterm.tasks.tidy": "bulk",
    "mockterm.tasks.delete_course": "bulk",
    "mockterm.demo.tasks.simulate_class": "bulk",
    "questions.tasks.fill_pools": "bulk",
    "review.tasks.regrade": "bulk",
    "review.progress.tasks.refresh": "bulk",
    "review.progress.tasks.refresh_recent": "bulk",
    "review.results.tasks.refresh": "bulk",
    "review.results.tasks.refresh_recent": "bulk",
}


class Doorbell(DjangoTask):  # type: ignore[misc]
    silent_until = 0.0

    def delay_on_commit(self, *args: Any, **kwargs: Any) -> None:
        """A broker that is down fails no request: the work is on record, and the sweep will ring again."""

        def ring() -> None:
            if time.monotonic() < Doorbell.silent_until:
                return
            try:
                self.delay(*args, **kwargs)
            except Exception as error:
                # A broker that hangs would otherwise cost every request its time-out.
                Doorbell.silent_until = time.monotonic() + SECONDS_TO_LEAVE_A_DEAD_BROKER
                logger.warning("Could not send %s: %s", self.name, error)

        transaction.on_commit(ring)


def _broker() -> dict[str, Any]:
    if not settings.BROKER_URL:
        return {
            "broker_url": "embedded",  # only a name: kombu warns if there is none
            "broker_transport": "mockterm.broker:Transport",
            "broker_transport_options": {"path": str(settings.DATA_DIR / "broker.sqlite3")},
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
    task_routes={name: {"queue": queue} for name, queue in QUEUE_OF_TASK.items()},
    task_ignore_result=True,
    task_publish_retry=False,
    task_time_limit=300,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    CELERY_DB_REUSE_MAX=10_000,  # else each task connects anew; services.py drops a broken connection
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        # A sweep that queued for over 10 s is dropped. So one that runs knows that the queue is short, and
        # that an attempt which has waited for longer was lost: a healthy backlog is never sent again.
        "sweep": {"task": "mockterm.tasks.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": 10}},
        "ping": {"task": "mockterm.tasks.ping", "schedule": 15, "options": {"expires": 30}},
        "analyse": {
            "task": "review.results.tasks.refresh_recent",
            "schedule": 300,
            "options": {"expires": 300},
        },
        "progress": {
            "task": "review.progress.tasks.refresh_recent",
            "schedule": 3600,
            "options": {"expires": 3600},
        },
        "tidy": {"task": "mockterm.tasks.tidy", "schedule": crontab(hour=4, minute=0)},
    },
)
app.autodiscover_tasks()
app.autodiscover_tasks(["review.progress", "review.results"])
