import uuid
from collections.abc import Collection, Sequence
from datetime import timedelta
from fractions import Fraction
from typing import cast

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone

from courses.models import Course, Enrolment, User
from exams.definition.spec import Spec, read_spec
from questions.content import Part
from questions.echo import Echo, Status, echo
from questions.models import Question, Variant
from questions.working_echo import working_echo

GRACE = timedelta(seconds=5)  # for writes that are in flight at the deadline
WORKING = "/working"
MAX_TRIES = 4  # at grading, before the failure is shown to staff

# Of grades.
AWAITS_STAFF = Q(is_current=True, adjustment=None) & (Q(source="self") | Q(verdict="unmarked"))
FINAL_SCORE = Coalesce("adjustment__score", "score")


class Exam(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="exams")
    slug = models.SlugField(max_length=100)
    source = models.TextField(help_text="The exam's YAML file.")
    published = models.BooleanField(default=True)
    revision = models.PositiveIntegerField(default=0, help_text="How often it was saved in the builder.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "slug"], name="one_exam_per_id")]

    def __str__(self) -> str:
        return self.spec.title

    def get_absolute_url(self) -> str:
        return reverse("exams:detail", args=[self.course_id, self.slug])

    @property
    def spec(self) -> Spec:
        return read_spec(self.source)


class AnsweredOffer(models.Model):
    """A built-in exam that a course has taken or declined. Any other is announced to it as new."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="answered_offers")
    slug = models.SlugField(max_length=100, help_text="The built-in exam's id.")
    copy = models.OneToOneField(Exam, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "slug"], name="one_answer_per_offer")]

    def __str__(self) -> str:
        return self.slug


class Accommodation(models.Model):
    """How one student's terms at an exam differ from everyone's."""

    exam = models.ForeignKey(Exam, models.CASCADE, related_name="accommodations")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="accommodations")
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    extra_attempts = models.PositiveSmallIntegerField(default=0)
    opens = models.DateTimeField(null=True, blank=True)
    closes = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["exam", "enrolment"], name="one_accommodation_each")]

    def __str__(self) -> str:
        return f"{self.enrolment}, at {self.exam}"


class SectionWindow(models.Model):
    """When one section of the class sits an exam, in place of the exam's own times."""

    exam = models.ForeignKey(Exam, models.CASCADE, related_name="section_windows")
    section = models.CharField(max_length=150, help_text="As the roster names it.")
    opens = models.DateTimeField()
    closes = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["exam", "section"], name="one_window_per_section")]

    def __str__(self) -> str:
        return f"{self.section}, at {self.exam}"


class Printout(models.Model):
    """A paper that was drawn for printing, with all that it says as it was then. It never changes."""

    exam = models.ForeignKey(Exam, models.CASCADE, related_name="printouts")
    code = models.CharField(max_length=5, help_text="On both the paper and its key, to pair them.")
    source = models.TextField(help_text="The exam's YAML file.")
    course_title = models.CharField(max_length=200)
    standard_formulas = models.TextField(blank=True, help_text="Those on its sheet, as Markdown.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["exam", "code"], name="one_printout_per_code")]

    def __str__(self) -> str:
        return f"Paper {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("exams:print", args=[self.exam.course_id, self.exam.slug], query={"code": self.code})

    @property
    def spec(self) -> Spec:
        return read_spec(self.source)


class PrintedQuestion(models.Model):
    printout = models.ForeignKey(Printout, models.CASCADE, related_name="questions")
    position = models.PositiveSmallIntegerField()
    variant = models.ForeignKey(Variant, models.RESTRICT, related_name="+")
    title = models.CharField(max_length=200)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"Question {self.position}"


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
        if self.waived.get(part.name) == Grade.Verdict.DROPPED:
            return Fraction(0)
        return Fraction(self.points * part.weight, sum(each.weight for each in self.variant.content.parts))


def items_of(attempt_id: uuid.UUID) -> list[Item]:
    """In order, with their variants."""
    return list(Item.objects.filter(attempt=attempt_id).select_related("variant").defer("variant__evidence"))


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
