"""What a student has done of an assignment."""

import uuid

from django.db import models
from django.utils import timezone

from courses.models import Enrolment
from exams.models.definition import Exam
from questions.models import Question


class Worksheet(models.Model):
    """One student's copy of an assignment. It keeps when points were won, and so outlasts any due date."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    exam = models.ForeignKey(Exam, models.CASCADE, related_name="worksheets")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="worksheets")
    is_preview = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    points = models.DecimalField(max_digits=8, decimal_places=2)
    gains = models.JSONField(default=list, blank=True, help_text="Pairs of a Unix time and the points won.")
    possible_gains = models.JSONField(
        default=list, blank=True, help_text="The same if all that awaits a mark is right. Empty if none does."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["exam", "enrolment", "is_preview"], name="one_worksheet_each")
        ]

    def __str__(self) -> str:
        return f"{self.exam}, by {self.enrolment}"


class AssignedQuestion(models.Model):
    """One question of a worksheet. Each try at it is a drill."""

    worksheet = models.ForeignKey(Worksheet, models.CASCADE, related_name="questions", db_index=False)
    position = models.PositiveSmallIntegerField()
    section = models.CharField(max_length=200, blank=True)
    question = models.ForeignKey(Question, models.RESTRICT, related_name="+")
    points = models.PositiveSmallIntegerField()
    is_done = models.BooleanField(default=False, help_text="Another try could add nothing.")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["worksheet", "position"], name="one_question_per_position")
        ]

    def __str__(self) -> str:
        return f"Question {self.position}"
