"""Saves, publishes and deletes a course's exams."""

from django.db import transaction
from django.dispatch import Signal
from django.utils.text import slugify

from courses.models import Course
from exams.definition.spec import MAX_TITLE, read_spec
from exams.definition.spec_writer import settings_of, write_source
from exams.definition.validation import validate_formula_sheet, validate_sections, validate_terms
from exams.models import Attempt, Exam
from questions.format.problem import Problem

# Sent with the changed `exam`, inside the transaction, so that open attempts get its new terms.
edited = Signal()


class EditedMeanwhile(Exception):
    """Someone else saved the exam after the revision that this save would replace."""

    def __init__(self, latest: Exam) -> None:
        self.latest = latest


class HasAttempts(Exception):
    """Deleting the exam would take students' work with it."""


@transaction.atomic
def create_exam(course: Course, source: str, *, publish: bool = False) -> Exam:
    """Raises `Problem`. A draft may still name questions that are not in the bank."""
    spec = read_spec(source)
    validate_formula_sheet(spec)
    validate_terms(spec, course)
    if publish:
        validate_sections(spec, course)
    course.lock()  # so that the id stays free
    return course.exams.create(
        slug=free_slug(course, spec.title), source=source, published=publish, revision=1
    )


def copy_exam(exam: Exam) -> Exam:
    """A draft with the same settings, and none of the students' accommodations."""
    title = f"Copy of {exam.spec.title}"[:MAX_TITLE]
    return create_exam(exam.course, write_source(settings_of(exam.spec) | {"title": title}))


def free_slug(course: Course, title: str) -> str:
    stem = slugify(title)[:80] or "exam"
    taken = set(course.exams.values_list("slug", flat=True))
    slug, number = stem, 1
    while slug in taken:
        number += 1
        slug = f"{stem}-{number}"
    return slug


@transaction.atomic
def save_exam(exam: Exam, source: str, replaces: int, *, publish: bool = False) -> Exam:
    """Raises `Problem` or `EditedMeanwhile`. Sending the same save twice stores it once."""
    exam, spec = locked_exam(exam), read_spec(source)
    if spec.formula_sheet != exam.spec.formula_sheet:  # a stored one must not stop an urgent edit
        validate_formula_sheet(spec)
    validate_terms(spec, exam.course)
    if spec.kind != exam.spec.kind:
        raise Problem(1, f"This is an {exam.spec.kind}, and cannot become an {spec.kind}. Make a new one.")
    if source != exam.source:
        if exam.revision != replaces:
            raise EditedMeanwhile(exam)
        # A question that has since failed a check must not stop anyone from moving the closing time.
        if exam.published and spec.sections != exam.spec.sections:
            validate_sections(spec, exam.course)
        exam.source, exam.revision = source, exam.revision + 1
        exam.save(update_fields=["source", "revision"])
        edited.send(Exam, exam=exam)
    return publish_exam(exam) if publish else exam


@transaction.atomic
def publish_exam(exam: Exam) -> Exam:
    """Raises `Problem` if the bank cannot fill the paper."""
    exam = locked_exam(exam)
    validate_sections(exam.spec, exam.course)
    exam.published = True
    exam.save(update_fields=["published"])
    return exam


def unpublish_exam(exam: Exam) -> None:
    """Nobody can start it any more. Open attempts run on, and results stay."""
    exam.published = False
    exam.save(update_fields=["published"])


@transaction.atomic
def delete_exam(exam: Exam) -> None:
    Exam.objects.select_for_update().get(pk=exam.pk)  # waits for any attempt that is being started
    if exam.attempts.exclude(purpose=Attempt.Purpose.PREVIEW).exists():
        raise HasAttempts
    if exam.worksheets.filter(is_preview=False).exists():
        raise HasAttempts
    exam.attempts.all().delete()
    exam.delete()


def locked_exam(exam: Exam) -> Exam:
    """As it is now, and as it stays until the transaction ends."""
    return exam.course.exams.select_for_update(no_key=True).get(pk=exam.pk)
