"""Reads a student's past work, leaving out whatever an exam's feedback policy still holds back."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from courses.models import Enrolment
from exams.grades.release_policy import with_marks_shown, with_solutions_shown
from exams.models import FINAL_SCORE, Answer, Attempt, Grade, Item
from questions.models import Variant

QUESTION = "variant__version__question"
JUST_NOW = timedelta(minutes=30)


@dataclass(frozen=True)
class FirstTry:
    """How the first try at one question went, part by part."""

    slug: str
    topic: str
    at: datetime
    scores: Mapping[str, float]  # of each part that was tried, from 0 to 1
    untried: frozenset[str] = frozenset()  # the parts that were not checked, or are not marked yet
    is_fresh: bool = True  # not a variant that the student had met, and so seen solved, before

    @property
    def score(self) -> float:
        return sum(self.scores.values()) / len(self.scores)

    @property
    def share(self) -> float:
        """How much of the question was tried, and so how much this counts."""
        return len(self.scores) / (len(self.scores) + len(self.untried))

    @property
    def missed(self) -> frozenset[str]:
        return frozenset(part for part, score in self.scores.items() if score < 1)


def first_tries(enrolment: Enrolment) -> list[FirstTry]:
    """The student's first try at each question that they were dealt, oldest first."""
    scores: dict[int, dict[str, float]] = defaultdict(dict)
    for pk, part, score in counted_grades(enrolment).values_list("item", "part", FINAL_SCORE):
        scores[pk][part] = score
    dealt = (
        Item.objects.filter(attempt__enrolment=enrolment)
        .annotate(version=F("variant__version"), fingerprint=F("variant__fingerprint"))
        .annotate(slug=F(f"{QUESTION}__slug"), topic=F(f"{QUESTION}__topic"))
        .annotate(at=Coalesce("attempt__closed_at", "attempt__started_at"))
        .order_by("at", "pk")
        .values_list("pk", "variant", "version", "fingerprint", "slug", "topic", "at", "waived", named=True)
    )
    tried = [item for item in dealt if item.pk in scores]
    # A version's variants all have the same parts, so only one of each is read.
    samples = {item.version: item.variant for item in tried}
    parts = {
        variant.version_id: frozenset(part.name for part in variant.content.parts)
        for variant in Variant.objects.filter(pk__in=samples.values()).only("version", "data")
    }
    met: set[str] = set()
    tries = []
    for item in tried:
        untried = parts[item.version].difference(scores[item.pk], item.waived)
        is_fresh = item.fingerprint not in met
        tries.append(FirstTry(item.slug, item.topic, item.at, scores[item.pk], untried, is_fresh))
        met.add(item.fingerprint)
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
