"""An attempt, its questions and its answers."""

import uuid
from collections.abc import Collection, Iterable
from datetime import timedelta
from fractions import Fraction
from typing import cast

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from courses.models import Enrolment
from exams.models.definition import Exam
from exams.models.worksheets import AssignedQuestion
from questions.content import Part
from questions.echo import Echo, Status, echo
from questions.models import Variant
from questions.working_echo import working_echo

GRACE = timedelta(seconds=5)  # for writes that are in flight at the deadline
WORKING = "/working"
MAX_TRIES = 4  # at grading, before the failure is shown to staff


class AttemptManager(models.Manager["Attempt"]):
    def locked(self, pk: uuid.UUID) -> "Attempt":
        """Every write to an attempt, its answers or its grades holds this lock."""
        return self.select_for_update(no_key=True).get(pk=pk)

    def lock_all(self, ids: Collection[uuid.UUID]) -> None:
        list(self.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True).values("pk"))


class Attempt(models.Model):
    class Purpose(models.TextChoices):
        EXAM = "exam"
        PERSONAL = "personal"  # an exam that a student had made for them, with no Exam behind it
        DRILL = "drill"
        PREVIEW = "preview"

    class State(models.TextChoices):
        OPEN = "open", "In progress"
        WAITING = "waiting", "Waiting to be graded"
        GRADING = "grading", "Being graded"
        GRADED = "graded", "Graded"
        FAILED = "failed", "Grading failed"

    # Never reused, even by a fresh database, because browsers file unsent text under it.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="attempts")
    exam = models.ForeignKey(Exam, models.RESTRICT, null=True, blank=True, related_name="attempts")
    purpose = models.CharField(max_length=10, choices=Purpose)
    assigned = models.ForeignKey(
        AssignedQuestion,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="tries",
        help_text="What a drill is a try at, if it is part of an assignment.",
    )
    title = models.CharField(max_length=200)
    started_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    closed_by_staff = models.BooleanField(default=False)

    state = models.CharField(max_length=10, choices=State, default=State.OPEN, db_index=True)
    state_since = models.DateTimeField(default=timezone.now)
    tries = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True, help_text="Why grading last failed.")

    # Sums of the current grades, kept here so that a list of results is one query.
    points = models.DecimalField(max_digits=8, decimal_places=2)
    earned = models.DecimalField(max_digits=8, decimal_places=2, null=True, blank=True)
    unconfirmed = models.DecimalField(
        max_digits=8,
        decimal_places=2,
        default=0,
        help_text="What written answers that await staff are worth.",
    )
    self_marked = models.DecimalField(
        max_digits=8, decimal_places=2, default=0, help_text="How much of that the student claims."
    )

    objects = AttemptManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["enrolment", "exam"], condition=Q(state="open"), name="one_open_attempt"
            )
        ]

    def __str__(self) -> str:
        return f"{self.title}, by {self.enrolment}"

    def get_absolute_url(self) -> str:
        return reverse("exams:attempt", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def is_graded(self) -> bool:
        return self.state == self.State.GRADED

    @property
    def takes_staff_marks(self) -> bool:
        """A try at an assignment never closes, and is marked as it goes."""
        return not self.is_open or self.assigned_id is not None

    @property
    def is_expired(self) -> bool:
        return self.deadline is not None and timezone.now() > self.deadline + GRACE

    @property
    def seconds_left(self) -> float | None:
        return (self.deadline - timezone.now()).total_seconds() if self.deadline else None

    @property
    def has_time(self) -> bool:
        return self.deadline is None or timezone.now() < self.deadline

    @property
    def ran_out_of_time(self) -> bool:
        return self.closed_at is not None and self.closed_at == self.deadline

    @property
    def how_it_closed(self) -> str:
        if self.closed_by_staff:
            return "Closed by staff"
        return "Time ran out" if self.ran_out_of_time else "Submitted"


class Item(models.Model):
    """One question of an attempt, with its place and points as they were at the start."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="items", db_index=False)
    position = models.PositiveSmallIntegerField()
    section = models.CharField(max_length=200, blank=True)
    variant = models.ForeignKey(Variant, models.RESTRICT, related_name="items")
    title = models.CharField(max_length=200)
    points = models.PositiveSmallIntegerField()
    flagged = models.BooleanField(default=False)
    waived = models.JSONField(
        default=dict, blank=True, help_text="Faulty parts by name, each `credited` or `dropped` by a regrade."
    )
    marks_so_far = models.TextField(blank=True, help_text="The grader's own notes, between a paper's turns.")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["attempt", "position"], name="one_item_per_position")]

    def __str__(self) -> str:
        return f"Question {self.position}"

    @property
    def worth(self) -> Fraction:
        """Its points, less those of any part that was dropped."""
        if not self.waived:
            return Fraction(self.points)
        return sum(map(self.points_for, self.variant.content.parts), Fraction(0))

    def points_for(self, part: Part) -> Fraction:
        if self.waived.get(part.name) == "dropped":
            return Fraction(0)
        return Fraction(self.points * part.weight, sum(each.weight for each in self.variant.content.parts))


def items_of(attempt_id: uuid.UUID) -> list[Item]:
    """In order, with their variants."""
    return list(Item.objects.filter(attempt=attempt_id).select_related("variant").defer("variant__evidence"))


def with_variants(items: Iterable[Item], variants: models.QuerySet[Variant]) -> list[Item]:
    """Reads each variant once. On SQLite, `prefetch_related` fails when there are over 1,000."""
    items = list(items)
    by_id = variants.in_bulk({item.variant_id for item in items})
    for item in items:
        item.variant = by_id[item.variant_id]
    return items


class Answer(models.Model):
    """One save of one part. Append-only: what counts is the last revision that was not late.

    A part's working is saved in the same way, under the part's name with `WORKING` after it.
    """

    item = models.ForeignKey(Item, models.CASCADE, related_name="answers", db_index=False)
    part = models.CharField(max_length=100 + len(WORKING))
    revision = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    saved_at = models.DateTimeField(default=timezone.now)
    late = models.BooleanField(default=False, help_text="Arrived after the attempt closed: kept, not marked.")

    # What the student was shown under the box when it was saved.
    reading = models.TextField(blank=True, help_text="How the text was read, or why it was not, as HTML.")
    reading_status = models.CharField(max_length=10, blank=True)
    read_for = models.ForeignKey(
        Variant,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The variant whose form the text was read by. Empty if no reading was kept.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "part", "revision"], name="one_answer_per_revision")
        ]
        indexes = [models.Index(fields=["item"], condition=Q(late=True), name="late_answers")]

    def __str__(self) -> str:
        return f"{self.part}, revision {self.revision}"

    def echo_in(self, item: Item) -> Echo:
        """The reading that was kept, unless a regrade has since given the item another variant."""
        if self.read_for_id == item.variant_id:
            return Echo(cast(Status, self.reading_status), self.reading)
        return self.read_in(item)

    def read_in(self, item: Item) -> Echo:
        read = working_echo if self.part.endswith(WORKING) else echo
        return read(item.variant.content.part(self.part.removesuffix(WORKING)).form, self.text)
