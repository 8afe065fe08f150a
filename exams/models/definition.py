"""An exam, the terms on which people sit it, and its printed papers."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from courses.models import Course, Enrolment
from exams.definition.spec import Spec, read_spec
from questions.models import Variant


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
