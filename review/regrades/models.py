from datetime import datetime
from functools import cached_property

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from courses.models import Course, User
from exams.models import Item
from questions.content import Content
from questions.models import Variant, Version


class Decision(models.TextChoices):
    """What becomes of a part that the new version asks differently."""

    CREDIT = "credited", "Give everyone the points, in place of any staff mark"
    DROP = "dropped", "Drop the part, so that the paper is out of fewer points"
    REGRADE = "regraded", "It still asks the same thing: regrade it with the new key"
    LEAVE = "left", "Leave its marks as they are"


class Regrade(models.Model):
    """Brings a course's past attempts at one question up to a newer version of it."""

    class State(models.TextChoices):
        REPLAYING = "replaying", "Checking the variants"
        UNDECIDED = "undecided", "Waiting for a decision"
        TRYING = "trying", "Making the dry run"
        READY = "ready", "Dry run finished"
        APPLYING = "applying", "Regrading"
        DONE = "done", "Finished"
        UNDOING = "undoing", "Undoing"
        UNDONE = "undone", "Undone"

    WORKING = State.REPLAYING, State.TRYING, State.APPLYING, State.UNDOING
    FINISHED = State.DONE, State.UNDONE

    course = models.ForeignKey(Course, models.CASCADE, related_name="regrades")
    slug = models.CharField(max_length=100)
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    decisions = models.JSONField(default=dict, blank=True, help_text="A `Decision` by the name of each part.")

    state = models.CharField(max_length=10, choices=State, default=State.REPLAYING)
    paused = models.BooleanField(default=False)
    turn = models.PositiveIntegerField(default=0, help_text="The number of the next batch to be claimed.")
    touched_at = models.DateTimeField(default=timezone.now)
    applied_at = models.DateTimeField(null=True, blank=True, help_text="Kept here once an undo begins.")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Since a batch last succeeded.")
    error = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["course", "slug"],
                condition=~Q(state__in=["done", "undone"]),
                name="one_unfinished_regrade",
            )
        ]

    def __str__(self) -> str:
        return f"Regrade to {self.version}"

    def get_absolute_url(self) -> str:
        return reverse("review:regrade_detail", args=[self.course_id, self.pk])

    @property
    def is_working(self) -> bool:
        return self.state in self.WORKING and not self.paused

    @property
    def regraded_at(self) -> datetime:
        return self.applied_at or self.touched_at

    def lock_if_unchanged(self) -> bool:
        """Locks the regrade. False if it has since been paused, discarded or taken over by another worker."""
        return Regrade.objects.select_for_update(no_key=True).filter(pk=self.pk, turn=self.turn).exists()


class Correction(models.Model):
    """A variant that students saw, and what the new version makes of its parameters and seed."""

    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="corrections")
    seen = models.ForeignKey(Variant, models.CASCADE, related_name="+")
    is_replayed = models.BooleanField(default=False)
    data = models.JSONField(
        null=True, blank=True, help_text="The new version's content, if it passed its check."
    )
    problem = models.TextField(blank=True, help_text="The check that it failed.")
    doubtful = models.JSONField(default=list, blank=True, help_text="The parts that need a decision.")
    corrected = models.ForeignKey(
        Variant, models.SET_NULL, null=True, blank=True, related_name="+", help_text="What students now see."
    )

    def __str__(self) -> str:
        return f"Correction of {self.seen}"

    @cached_property
    def replayed(self) -> Content | None:
        return msgspec.convert(self.data, Content | None)


class Effect(models.Model):
    """What a regrade does to one student's question: foreseen by the dry run, then as it turned out."""

    class Stage(models.TextChoices):
        LISTED = "listed"
        TRIED = "tried"
        APPLIED = "applied"
        UNDONE = "undone"
        KEPT = "kept"  # an undo left it alone, since its marks had changed again

    regrade = models.ForeignKey(Regrade, models.CASCADE, related_name="effects", db_index=False)
    correction = models.ForeignKey(Correction, models.CASCADE, related_name="effects")
    item = models.ForeignKey(Item, models.CASCADE, related_name="effects")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.LISTED)

    is_corrected = models.BooleanField(default=False, help_text="False if everything is left as it was.")
    # The question's points. They are empty while its attempt is not graded.
    before = models.DecimalField(max_digits=8, decimal_places=2, null=True, blank=True)
    after = models.DecimalField(max_digits=8, decimal_places=2, null=True, blank=True)
    dropped = models.DecimalField(max_digits=8, decimal_places=2, default=0)
    has_staff_grade = models.BooleanField(default=False)
    disagreements = models.JSONField(
        null=True,
        blank=True,
        help_text="Each part whose staff mark differs from the new key's: its name, and the two marks.",
    )
    problem = models.TextField(
        blank=True, help_text="Why the grader failed. Such a question is left as it was."
    )

    class Meta:
        indexes = [models.Index(fields=["regrade", "stage", "id"], name="effects_by_stage")]

    def __str__(self) -> str:
        return f"{self.item}: {self.before} to {self.after}"


class Snapshot(models.Model):
    """A student's question just before a regrade changed it and just after, as `undo.py` records them."""

    effect = models.OneToOneField(Effect, models.CASCADE, related_name="snapshot")
    before = models.JSONField()
    after = models.JSONField()

    def __str__(self) -> str:
        return f"Snapshot of {self.effect}"
