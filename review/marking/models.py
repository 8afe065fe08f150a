from django.db import models
from django.utils import timezone

from courses.models import User
from exams.models import Answer, Item


class Claim(models.Model):
    """Keeps a written answer for one marker, for a while."""

    answer = models.OneToOneField(Answer, models.CASCADE, related_name="claim")
    marker = models.ForeignKey(User, models.CASCADE, related_name="+")
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.answer}, held by {self.marker}"


class DeclinedText(models.Model):
    """Late text that staff have seen, and left unmarked."""

    answer = models.OneToOneField(Answer, models.CASCADE, related_name="declined")
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.answer}, declined"


class Query(models.Model):
    """What a student wrote to staff about one part, and the reply."""

    class Kind(models.TextChoices):
        MARK = "mark", "Query of a mark"
        QUESTION = "question", "Report of a question"

    item = models.ForeignKey(Item, models.CASCADE, related_name="queries")
    part = models.CharField(max_length=100)
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    reply = models.TextField(blank=True)
    replied_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    replied_at = models.DateTimeField(null=True, blank=True)
    is_reply_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.item.title}"
