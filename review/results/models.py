from functools import cached_property

import msgspec
from django.db import models

from exams.models import Exam
from review.results.report import ExamReport


class Analysis(models.Model):
    """The latest report on an exam. It is made from the grades, and can be made again at any time."""

    exam = models.OneToOneField(Exam, models.CASCADE, related_name="+")
    data = models.JSONField(default=dict)
    stamp = models.CharField(max_length=50, blank=True, help_text="Of the grades that it was made from.")
    made_at = models.DateTimeField(null=True, blank=True)
    asked_at = models.DateTimeField(null=True, blank=True, help_text="Set while the worker owes a newer one.")

    def __str__(self) -> str:
        return f"Analysis of {self.exam}"

    @cached_property
    def report(self) -> ExamReport:
        return msgspec.convert(self.data, ExamReport)
