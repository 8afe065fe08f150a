import hashlib
import re
from functools import cached_property

import msgspec
from django.db import models
from django.db.models import Exists, OuterRef, Q

from courses.models import Course, User
from questions.content import Content
from questions.format.images import MAX_NAME_LENGTH
from questions.ids import MAX_ID_LENGTH
from questions.topics import area_of

SEED_IN_A_PROBLEM = re.compile(r"(?:\(|with )seed (\d+)")


def _is_built_into(course: Course | int) -> Q:
    excluded = Exclusion.objects.filter(course=course).values("question")
    return Q(course=None, is_retired=False) & ~Q(pk__in=excluded)


class QuestionQuerySet(models.QuerySet["Question"]):
    def built_into(self, course: Course | int) -> "QuestionQuerySet":
        """The built-in questions that the course has."""
        return self.filter(_is_built_into(course))

    def of_course(self, course: Course | int) -> "QuestionQuerySet":
        """One question for each id. A built-in one gives way once the course's own has passed its checks."""
        own = Question.objects.filter(course=course, slug=OuterRef("slug"), is_withdrawn=False)
        built_in = Question.objects.built_into(course).filter(slug=OuterRef("slug"))
        return self.filter(
            Q(Q(current__isnull=False) | ~Exists(built_in), course=course, is_withdrawn=False)
            | Q(~Exists(own.filter(current__isnull=False)), _is_built_into(course))
        )

    def dealable(self) -> "QuestionQuerySet":
        return self.filter(current__problem="")

    def failing(self) -> "QuestionQuerySet":
        """Those whose published version has since failed a check."""
        return self.filter(Q(current__problem__gt="") | Q(current__recheck_problem__gt=""))


class Question(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, null=True, blank=True, help_text="Empty if built in.")
    slug = models.CharField(max_length=MAX_ID_LENGTH)
    title = models.CharField(max_length=200)
    topic = models.CharField(max_length=200)
    minutes = models.PositiveSmallIntegerField(default=6, help_text="The work that it takes.")
    not_on_sheet = models.JSONField(default=list, blank=True, help_text="The formulas that it asks for.")
    path = models.CharField(max_length=255, blank=True, help_text="Of its file in a bank, if it came in one.")
    is_withdrawn = models.BooleanField(default=False, help_text="Kept only for past attempts.")
    is_retired = models.BooleanField(default=False, help_text="Built in, but gone from this release.")
    current = models.ForeignKey(
        "Version",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The one that is dealt.",
    )
    latest = models.ForeignKey(
        "Version", models.SET_NULL, null=True, blank=True, related_name="+", help_text="The one to edit."
    )

    objects = QuestionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "slug"], name="one_question_per_id"),
            models.UniqueConstraint(fields=["slug"], condition=Q(course=None), name="one_built_in_per_id"),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def file_path(self) -> str:
        return self.path or f"{self.slug}.md"

    @property
    def area(self) -> str:
        return area_of(self.topic).replace("-", " ")


class Exclusion(models.Model):
    """Keeps a built-in question out of a course altogether, until its instructor takes it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="exclusions")
    question = models.ForeignKey(Question, models.CASCADE, related_name="exclusions")
    is_new = models.BooleanField(default=False, help_text="An upgrade brought it, and nobody has answered.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "question"], name="one_exclusion_each")]

    def __str__(self) -> str:
        return self.question.slug


class Reservation(models.Model):
    """Keeps a question for a course's exams, out of its drills."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="reservations")
    slug = models.CharField(max_length=MAX_ID_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "slug"], name="one_reservation_per_question")
        ]

    def __str__(self) -> str:
        return self.slug


class Version(models.Model):
    """One text of a question, which never changes. It becomes current once it has passed its checks."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    source = models.TextField()
    original = models.BinaryField(null=True, help_text="The file's bytes, unless they are `source` in UTF-8.")
    images = models.JSONField(
        default=dict, blank=True, help_text="The digest of each, by its name in the text."
    )
    trusted = models.BooleanField(default=False, help_text="Built in, or from the operator's command line.")
    is_synced = models.BooleanField(default=False, help_text="`mockterm sync` has brought this text.")
    exported_to = models.TextField(
        blank=True, help_text="The folder that `mockterm export` last wrote it to."
    )
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    note = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    passed = models.BooleanField(default=False, help_text="It became current, though it may fail later.")
    problem = models.TextField(blank=True, help_text="The check that failed. Such a version is never dealt.")
    warnings = models.JSONField(default=list, blank=True)
    facts = models.JSONField(default=list, blank=True, help_text="The parts that no machine has checked.")
    pool_size = models.PositiveIntegerField(default=0)
    exhausted = models.BooleanField(default=False, help_text="It has no more distinct variants to give.")
    leased_until = models.DateTimeField(null=True, blank=True)
    next_turn_at = models.DateTimeField(
        null=True, blank=True, help_text="Its course's, after its last batch."
    )
    is_slow = models.BooleanField(default=False, help_text="Its last batch took long for each variant.")
    setback = models.TextField(blank=True, help_text="Why the last batch was not drawn, if not for a check.")
    retry_at = models.DateTimeField(null=True, blank=True)
    needs_recheck = models.BooleanField(default=False, help_text="It passed an earlier release's checks.")
    recheck_problem = models.TextField(
        blank=True, help_text="The newer check that failed. It is still dealt."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return f"{self.question.slug}, version {self.number}"

    @property
    def pool(self) -> models.QuerySet["Variant"]:
        """The variants that today's checks drew."""
        return self.variants.filter(in_pool=True, is_outdated=False)

    @property
    def file(self) -> bytes:
        return bytes(self.original) if self.original else self.source.encode()

    @property
    def is_unchecked(self) -> bool:
        return not self.passed and not self.problem

    @property
    def failure(self) -> str:
        """The check that it fails, whether or not it is still dealt."""
        return self.problem or self.recheck_problem

    @property
    def failing_seed(self) -> int:
        """The seed of the variant that failed, or 0 if no one variant did."""
        seeds = SEED_IN_A_PROBLEM.findall(self.failure)
        return int(seeds[-1]) if seeds else 0


class Variant(models.Model):
    """A checked variant, frozen as data. Starting an exam picks these, and grading only reads them."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="variants")
    seed = models.BigIntegerField()
    fingerprint = models.CharField(max_length=24)
    times_dealt = models.PositiveIntegerField(default=0)
    in_pool = models.BooleanField(default=True, help_text="Not if a regrade made it, or it was replaced.")
    is_outdated = models.BooleanField(default=False, help_text="An earlier release's checks drew it.")
    # Not a JSONField: text decodes straight to `Content`, which is quicker, and PostgreSQL keeps its order.
    data = models.TextField(help_text="The content, as JSON.")
    evidence = models.JSONField(help_text="What `verify` found, kept to test the whole pool for bias.")
    flaws = models.JSONField(default=list, blank=True, help_text="Accepted, as fairer draws were too few.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["version", "seed", "fingerprint"],
                condition=Q(in_pool=True, is_outdated=False),
                name="distinct_variants",
            )
        ]

    def __str__(self) -> str:
        return f"{self.version}, seed {self.seed}"

    @cached_property
    def content(self) -> Content:
        return msgspec.json.decode(self.data, type=Content)

    @staticmethod
    def data_for(content: Content) -> str:
        return msgspec.json.encode(content).decode()


class PoolChain(models.Model):
    """How far the chain of `fill_pools` messages has come. There is one row."""

    link = models.PositiveBigIntegerField(default=0, help_text="The number of the next to be claimed.")
    touched_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Link {self.link}"


class Image(models.Model):
    """A file that never changes, and is kept for as long as its course, since any version may show it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="images")
    digest = models.CharField(max_length=64, help_text="SHA-256 of the bytes.")
    media_type = models.CharField(max_length=20)
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "course"], name="each_image_once")]

    def __str__(self) -> str:
        return self.digest


class Attachment(models.Model):
    """An image that drafts of a question may name, though no version of it has done so."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="attachments")
    slug = models.CharField(max_length=MAX_ID_LENGTH)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "slug", "name"], name="one_image_per_name")]

    def __str__(self) -> str:
        return self.name


class Draft(models.Model):
    """One instructor's unpublished text of a question, which need not exist yet."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="question_drafts")
    slug = models.CharField(max_length=MAX_ID_LENGTH)
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    source = models.TextField()
    base = models.PositiveIntegerField(help_text="The course's latest version when editing began, or 0.")
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "slug", "author"], name="one_draft_each")]

    def __str__(self) -> str:
        return self.slug

    @property
    def revision(self) -> str:
        return hashlib.sha256(self.source.encode()).hexdigest()[:24]
