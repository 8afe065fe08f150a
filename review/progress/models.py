from datetime import timedelta
from functools import cached_property

import msgspec
from django.db import models
from django.utils import timezone

from courses.models import Course, Enrolment
from questions.topics import name_of
from review.progress.report import ClassReport

STOPPED_AFTER = timedelta(days=7)


class StudentProgress(models.Model):
    """A summary of one student's work. It is made from their grades, and can be made again at any time."""

    enrolment = models.OneToOneField(Enrolment, models.CASCADE, related_name="+")
    stamp = models.TextField(help_text="Of the grades that it was made from.")
    practised = models.PositiveIntegerField(default=0, help_text="Drills in which a part was checked.")
    last_practised = models.DateTimeField(null=True, blank=True)
    stuck_on = models.JSONField(default=list, blank=True, help_text="Topics.")
    history = models.TextField(help_text="A `History`, as JSON.")

    def __str__(self) -> str:
        return f"Progress of {self.enrolment}"

    @property
    def has_stopped(self) -> bool:
        return self.last_practised is not None and self.last_practised < timezone.now() - STOPPED_AFTER

    @property
    def stuck_names(self) -> list[str]:
        return [name_of(topic) for topic in self.stuck_on]


class ClassProgress(models.Model):
    """The latest report on a course's practice, and how far the worker has come with the next."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="+")
    data = models.JSONField(default=dict)
    made_at = models.DateTimeField(null=True, blank=True)
    touched_at = models.DateTimeField(null=True, blank=True, help_text="Set while a newer one is owed.")
    done_up_to = models.PositiveBigIntegerField(default=0, help_text="The id of a student.")

    def __str__(self) -> str:
        return f"Progress of {self.course}"

    @cached_property
    def report(self) -> ClassReport:
        return msgspec.convert(self.data, ClassReport)
