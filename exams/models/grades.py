"""What each part earned."""

from collections.abc import Sequence
from fractions import Fraction

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from courses.models import User
from exams.models.sitting import Answer, Item
from questions.models import Variant

AWAITS_STAFF = Q(is_current=True, adjustment=None) & (Q(source="self") | Q(verdict="unmarked"))
FINAL_SCORE = Coalesce("adjustment__score", "score")


class Adjustment(models.Model):
    """Points that staff give a part in place of its grade's. In force while the current grade names it."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="adjustments")
    part = models.CharField(max_length=100)
    score = models.FloatField(help_text="The share of the part's points, from 0 to 1.")
    reason = models.TextField(help_text="Plain text, which the student sees with the mark.")
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(score__range=(0, 1)), name="adjustment_is_a_share")]

    def __str__(self) -> str:
        return f"{self.part}: {self.score:.0%}"


class Grade(models.Model):
    """One judgement of one part. Append-only: a later grade takes over as current.

    `verdict` and `score` are the judgement's own. With an adjustment on top, `final_verdict` and
    `final_score` are what counts.
    """

    class Source(models.TextChoices):
        AUTOMATIC = "automatic"
        SELF = "self", "Self-marked"  # and waits for staff to confirm it
        PERSONAL = "personal", "Self-marked"  # on a personal midterm, where it counts as it is
        STAFF = "staff"  # by the rubric, at the marking desk

    class Verdict(models.TextChoices):
        CORRECT = "correct"
        PARTIAL = "partial", "Partly correct"
        INCORRECT = "incorrect"
        INVALID = "invalid", "Could not be read"
        BLANK = "blank", "Not answered"
        UNMARKED = "unmarked", "Not marked yet"
        CREDITED = "credited", "Points given"
        DROPPED = "dropped", "Not counted"

    SAYS_NOTHING = Verdict.UNMARKED, Verdict.CREDITED, Verdict.DROPPED  # of what the student knows

    item = models.ForeignKey(Item, models.CASCADE, related_name="grades")
    part = models.CharField(max_length=100)
    answer = models.ForeignKey(Answer, models.RESTRICT, null=True, blank=True, related_name="+")
    variant = models.ForeignKey(Variant, models.RESTRICT, related_name="+", help_text="Whose key was used.")
    source = models.CharField(max_length=10, choices=Source, default=Source.AUTOMATIC)
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    is_current = models.BooleanField(default=True)
    adjustment = models.ForeignKey(Adjustment, models.RESTRICT, null=True, blank=True, related_name="+")

    verdict = models.CharField(max_length=10, choices=Verdict)
    score = models.FloatField(help_text="The share of the part's points, from 0 to 1.")
    message = models.TextField(blank=True, help_text="Plain text.")
    mistake = models.CharField(max_length=200, blank=True, help_text="The declared mistake that it matched.")
    slip = models.CharField(max_length=40, blank=True, help_text="The grader's own diagnosis.")
    carried = models.BooleanField(default=False)
    working_revision = models.PositiveIntegerField(default=0, help_text="Of the working that was checked.")
    wrong_line = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Its first, from 1.")
    working_message = models.TextField(blank=True, help_text="Plain text. It may give the key away.")
    criteria = models.JSONField(default=list, blank=True, help_text="The lines of the rubric that were met.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["item", "part"], condition=Q(is_current=True), name="one_current_grade"
            ),
            models.CheckConstraint(condition=Q(score__range=(0, 1)), name="score_is_a_share"),
        ]
        indexes = [models.Index(fields=["item"], condition=AWAITS_STAFF, name="grades_awaiting_staff")]

    def __str__(self) -> str:
        return f"{self.part}: {self.verdict}"

    @property
    def final_score(self) -> float:
        return self.adjustment.score if self.adjustment else self.score

    @property
    def final_verdict(self) -> "Grade.Verdict":
        if self.adjustment and self.verdict != self.Verdict.DROPPED:
            return self.verdict_for(self.adjustment.score)
        return self.Verdict(self.verdict)

    @property
    def share(self) -> Fraction:
        """The final score as the fraction that it was, so that three thirds make a whole."""
        score = self.final_score
        if score in (0, 1):
            return Fraction(int(score))
        return Fraction(score).limit_denominator(100_000)

    @property
    def is_by_staff(self) -> bool:
        return self.adjustment_id is not None or self.source == self.Source.STAFF

    @property
    def is_self_marked(self) -> bool:
        return self.source in (self.Source.SELF, self.Source.PERSONAL)

    @property
    def is_open_to_self_marking(self) -> bool:
        return not self.is_by_staff and (self.is_self_marked or self.verdict == self.Verdict.UNMARKED)

    @property
    def awaits_staff(self) -> bool:
        if self.adjustment_id:
            return False
        return self.source == self.Source.SELF or self.verdict == self.Verdict.UNMARKED

    @classmethod
    def verdict_for(cls, score: float) -> "Grade.Verdict":
        if 0 < score < 1:
            return cls.Verdict.PARTIAL
        return cls.Verdict.CORRECT if score else cls.Verdict.INCORRECT


def current_grades(items: Sequence[Item]) -> dict[tuple[int, str], Grade]:
    """By the id of the item and the name of the part."""
    grades = Grade.objects.filter(item__in=items, is_current=True).select_related("adjustment")
    return {(grade.item_id, grade.part): grade for grade in grades}
