"""A service counts as running only while work passes through it, which a live process does not prove."""

import logging
import socket
import time
from dataclasses import dataclass
from datetime import timedelta

from django.db import Error, close_old_connections
from django.utils import timezone

from mockterm.models import Heartbeat

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_BEATS = 20


@dataclass
class Pulse:
    service: str
    due: float = 0

    def beat(self, **_: object) -> None:
        """Receives a Celery signal."""
        if time.monotonic() < self.due:
            return
        self.due = time.monotonic() + SECONDS_BETWEEN_BEATS
        try:
            Heartbeat.objects.update_or_create(
                service=self.service, host=socket.gethostname(), defaults={"heard_at": timezone.now()}
            )
        except Error as error:
            logger.warning("Could not record a heartbeat: %s", error)
            close_old_connections()


@dataclass(frozen=True)
class ServiceState:
    service: Heartbeat.Service
    heartbeats: list[Heartbeat]  # of each host that runs it, or else the last that was heard

    @property
    def is_running(self) -> bool:
        return any(each.is_recent for each in self.heartbeats)


def service_states() -> list[ServiceState]:
    states = []
    for service in Heartbeat.Service:
        heard = list(Heartbeat.objects.filter(service=service).order_by("-heard_at"))
        states.append(ServiceState(service, [each for each in heard if each.is_recent] or heard[:1]))
    return states


def forget_old_heartbeats() -> None:
    Heartbeat.objects.filter(heard_at__lt=timezone.now() - timedelta(days=7)).delete()
