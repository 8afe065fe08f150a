"""Reads a student's past work, leaving out whatever an exam's feedback policy still holds back."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Avg, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from courses.models import Enrolment
from exams.grades.release_policy import with_marks_shown, with_solutions_shown
from exams.models import FINAL_SCORE, Answer, Attempt, Grade, Item

QUESTION = "variant__version__question"
JUST_NOW = timedelta(minutes=30)


@dataclass(frozen=True)
class FirstTry:
    """How the first try at one question went."""

    slug: str
    topic: str
    at: datetime
    score: float  # the mean over its parts, from 0 to 1
    is_fresh: bool = True  # not a variant that the student had met, and so seen solved, before

    @property
    def is_miss(self) -> bool:
        return self.score < 1


def first_tries(enrolment: Enrolment) -> list[FirstTry]:
    """The student's first try at each question that they were dealt, oldest first."""
    rows = (
        counted_grades(enrolment)
        .values("item")
        .annotate(mean=Avg(FINAL_SCORE), at=Coalesce("item__attempt__closed_at", "item__attempt__started_at"))
        .values_list(
            "item__variant__fingerprint", f"item__{QUESTION}__slug", f"item__{QUESTION}__topic", "at", "mean"
        )
        .order_by("at", "item")
    )
    met: set[str] = set()
    tries = []
    for variant, slug, topic, at, score in rows:
        tries.append(FirstTry(slug, topic, at, score, is_fresh=variant not in met))
        met.add(variant)
    return tries


def counted_grades(enrolment: Enrolment) -> QuerySet[Grade]:
    exams = with_solutions_shown(_exams_sat(enrolment))
    attempts = enrolment.attempts.filter(Q(purpose=Attempt.Purpose.DRILL) | Q(pk__in=exams))
    grades = Grade.objects.filter(item__attempt__in=attempts, is_current=True)
    # A staff mark stands when its part is found faulty, but then says nothing either.
    is_by_staff = Q(source=Grade.Source.STAFF) | Q(adjustment__isnull=False)
    by_staff = grades.filter(is_by_staff).values_list("pk", "part", "item__waived")
    faulty = [pk for pk, part, waived in by_staff if part in waived]
    return grades.exclude(verdict__in=Grade.SAYS_NOTHING, adjustment=None).exclude(pk__in=faulty)


def exam_scores(enrolment: Enrolment, most: int) -> list[Attempt]:
    """The latest exams whose marks are known, oldest first."""
    return list(with_marks_shown(_exams_sat(enrolment)).order_by("-closed_at")[:most])[::-1]


def recently_drilled(enrolment: Enrolment) -> list[str]:
    """Ids of the questions that were just opened, whether answered or skipped, newest first."""
    drills = enrolment.attempts.filter(
        purpose=Attempt.Purpose.DRILL, started_at__gt=timezone.now() - JUST_NOW
    )
    return list(
        Item.objects.filter(attempt__in=drills).order_by("-pk").values_list(f"{QUESTION}__slug", flat=True)
    )


def _exams_sat(enrolment: Enrolment) -> QuerySet[Attempt]:
    """The student's exams, without those in which nothing was typed."""
    answered = Exists(Answer.objects.filter(item__attempt=OuterRef("pk")))
    return enrolment.attempts.exclude(purpose=Attempt.Purpose.DRILL).filter(answered)
