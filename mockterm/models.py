from datetime import timedelta

from django.db import models
from django.utils import timezone

SILENT_TOO_LONG = timedelta(seconds=60)


class Heartbeat(models.Model):
    """When a worker last began a task, or the scheduler last sent one."""

    class Service(models.TextChoices):
        MARKS = "marks", "Marks worker"
        BULK = "bulk", "Bulk worker"
        SCHEDULER = "scheduler", "Scheduler"

    service = models.CharField(max_length=10, choices=Service)
    host = models.CharField(max_length=255)
    heard_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["service", "host"], name="one_heartbeat_per_host")]

    def __str__(self) -> str:
        return f"{self.get_service_display()} on {self.host}"

    @property
    def is_recent(self) -> bool:
        return timezone.now() - self.heard_at < SILENT_TOO_LONG
