from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from courses.models import Course
from exams.models import MAX_TRIES, Answer, Attempt, Grade, Item


class SyllabusEntry(models.Model):
    """Keeps a topic out of a course's practice, until a day or for good. A topic that has none is open."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="syllabus")
    topic = models.CharField(max_length=200)
    opens = models.DateField(null=True, blank=True, help_text="In the course's zone. Empty if it is closed.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "topic"], name="one_entry_per_topic")]

    def __str__(self) -> str:
        return self.topic


class Drill(models.Model):
    """An attempt of one question that never closes. Its current grades are those of the first tries."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="drill")
    steps_shown = models.PositiveSmallIntegerField(default=0, help_text="Of the worked solution.")
    topic = models.CharField(max_length=200, blank=True, help_text="Where the next question comes from.")
    upcoming = models.JSONField(default=list, blank=True, help_text="Ids of questions that come before that.")
    is_in_set = models.BooleanField(default=False, help_text="One of a list, such as the questions missed.")

    def __str__(self) -> str:
        return str(self.attempt)

    def get_absolute_url(self) -> str:
        return reverse("practice:drill", args=[self.pk])

    @property
    def ends_set(self) -> bool:
        return self.is_in_set and not self.upcoming

    @property
    def item(self) -> Item:
        return self.attempt.items.select_related("variant__version__question").get()


class Check(models.Model):
    """A request to mark one answer of a drill."""

    drill = models.ForeignKey(Drill, models.CASCADE, related_name="checks")
    answer = models.ForeignKey(Answer, models.CASCADE, related_name="+")
    counts = models.BooleanField(help_text="The part's first, and made before any of the solution was seen.")
    asked_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(default=timezone.now, help_text="To the worker, for the last time.")
    tries = models.PositiveSmallIntegerField(default=0)
    grade = models.OneToOneField(Grade, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["sent_at"], condition=Q(grade=None), name="unmarked_checks")]

    def __str__(self) -> str:
        return f"Check of {self.answer}"

    @property
    def has_failed(self) -> bool:
        return self.grade_id is None and self.tries >= MAX_TRIES

    @property
    def is_pending(self) -> bool:
        return self.grade_id is None and not self.has_failed
