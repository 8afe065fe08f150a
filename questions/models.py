from functools import cached_property

import msgspec
from django.db import models
from django.db.models import Exists, OuterRef, Q

from courses.models import Course, User
from questions.content import Content


class QuestionQuerySet(models.QuerySet["Question"]):
    def of_course(self, course: Course) -> "QuestionQuerySet":
        """The course's own questions, and the built-in ones that it has not published its own version of."""
        own = Question.objects.filter(course=course, slug=OuterRef("slug"), current__isnull=False)
        return self.filter(Q(course=course) | Q(~Exists(own), course=None))

    def dealable(self) -> "QuestionQuerySet":
        return self.filter(current__problem="")


class Question(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, null=True, blank=True, help_text="Empty if built in.")
    slug = models.CharField(max_length=100)
    title = models.CharField(max_length=200)
    topic = models.CharField(max_length=200)
    current = models.ForeignKey("Version", models.SET_NULL, null=True, blank=True, related_name="+")

    objects = QuestionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "slug"], name="one_question_per_id"),
            models.UniqueConstraint(fields=["slug"], condition=Q(course=None), name="one_built_in_per_id"),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def area(self) -> str:
        return self.topic.partition("/")[0].replace("-", " ")


class Reservation(models.Model):
    """Keeps a question for a course's exams, out of its drills."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="reservations")
    slug = models.CharField(max_length=100)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "slug"], name="one_reservation_per_question")
        ]

    def __str__(self) -> str:
        return self.slug


class Version(models.Model):
    """One text of a question, which never changes. It becomes current once it has checked variants."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    source = models.TextField()
    trusted = models.BooleanField(default=False, help_text="Built in, or from the operator's command line.")
    author = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    problem = models.TextField(blank=True, help_text="The check that failed. Such a version is never dealt.")
    pool_size = models.PositiveIntegerField(default=0)
    exhausted = models.BooleanField(default=False, help_text="It has no more distinct variants to give.")
    leased_until = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return f"{self.question.slug}, version {self.number}"

    @property
    def pool(self) -> models.QuerySet["Variant"]:
        return self.variants.filter(in_pool=True)


class Variant(models.Model):
    """A checked variant, frozen as data. Starting an exam picks these, and grading only reads them."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="variants")
    seed = models.BigIntegerField()
    fingerprint = models.CharField(max_length=24)
    times_dealt = models.PositiveIntegerField(default=0)
    in_pool = models.BooleanField(default=True, help_text="False for one that a regrade made: never dealt.")
    data = models.JSONField()
    evidence = models.JSONField(help_text="What `verify` found, kept to test the whole pool for bias.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["version", "seed", "fingerprint"], condition=Q(in_pool=True), name="distinct_variants"
            )
        ]

    def __str__(self) -> str:
        return f"{self.version}, seed {self.seed}"

    @cached_property
    def content(self) -> Content:
        return msgspec.convert(self.data, Content)
