"""The marked answers that an exam's statistics are made from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from uuid import UUID

from django.db.models import QuerySet, Window
from django.db.models.functions import RowNumber

from exams.grades.scores import class_attempts, is_empty
from exams.models import AWAITS_STAFF, FINAL_SCORE, Attempt, Exam, Grade
from questions.content import Content, Part
from questions.models import Variant


@dataclass(frozen=True, slots=True)
class Response:
    """One student's answer to one part, with its grade."""

    attempt: UUID
    position: int
    question: str  # its id
    title: str
    version: int
    content: Content
    part: Part
    text: str
    verdict: str  # the grade's own, so that an adjustment hides no mistake
    score: float  # with any adjustment
    mistake: str
    slip: str
    met: tuple[int, ...] = ()  # the boxes of a table that earned their share


def first_attempts(exam: Exam) -> QuerySet[Attempt]:
    """Each student's first attempt, leaving aside papers that were handed in empty.

    Later attempts follow the worked solutions, and would let the keenest students count many times.
    """
    tries = class_attempts().filter(~is_empty(), exam=exam, state=Attempt.State.GRADED)
    return tries.alias(nth=Window(RowNumber(), partition_by="enrolment", order_by="started_at")).filter(nth=1)


def responses_to(exam: Exam) -> Iterator[Response]:
    """Written answers join in once staff have marked them. Parts that a regrade waived are left out."""
    grades = (
        Grade.objects.filter(item__attempt__in=first_attempts(exam), is_current=True)
        .exclude(AWAITS_STAFF)
        .annotate(counted_score=FINAL_SCORE)
    )
    variants = Variant.objects.select_related("version__question").only(
        "data", "version__question__slug", "version__question__title"
    )
    fields = ("item__variant", "item__attempt", "item__position", "part", "answer__text", "item__waived")
    variant_of = cache(lambda pk: variants.get(pk=pk))
    shared = cache(lambda value: value)  # a large class repeats each id and name thousands of times
    marking = ("verdict", "counted_score", "mistake", "slip", "criteria")
    for row in grades.order_by("pk").values(*fields, *marking).iterator():
        if row["part"] in row["item__waived"]:
            continue
        variant = variant_of(row["item__variant"])
        yield Response(
            attempt=shared(row["item__attempt"]),
            position=row["item__position"],
            question=variant.version.question.slug,
            title=variant.version.question.title,
            version=variant.version_id,
            content=variant.content,
            part=variant.content.part(row["part"]),
            text=row["answer__text"] or "",
            verdict=shared(row["verdict"]),
            score=row["counted_score"],
            mistake=shared(row["mistake"]),
            slip=shared(row["slip"]),
            met=shared(tuple(row["criteria"])),
        )
