"""What a student's score at an exam is. Every page and export asks here.

A `Result` is what one attempt came to. A `Score` chooses among a student's results by the exam's rule.
At an assignment a student has one result, which is their worksheet's.
Before showing either to a student, ask `exams.grades.release_policy` whether they may see it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet, TextChoices

from courses.models import Enrolment, Role
from exams.definition.spec import ScoreRule
from exams.definition.terms import own_terms_at, terms_of
from exams.grades.lateness import DueDate, due_date_of
from exams.models import WORKING, Answer, Attempt, Exam, Grade, Worksheet


class ScoreStatus(TextChoices):
    DID_NOT_SIT = "did-not-sit", "Did not sit"
    # The attempt that counts has no score. The first four have the values of `Attempt.State`.
    IN_PROGRESS = "open", "In progress"
    WAITING = "waiting", "Waiting to be graded"
    GRADING = "grading", "Being graded"
    FAILED = "failed", "Grading failed"
    ALL_DROPPED = "all-dropped", "Every part was dropped"
    # Work that was handed in may still change the score.
    AWAITS_MARKING = "awaits-marking", "Written answers await marking"
    MAY_BE_BEATEN = "may-be-beaten", "Another attempt may do better"
    MAY_BE_REPLACED = "may-be-replaced", "A later attempt is not graded yet"
    # The score is finished.
    RETRY_OPEN = "retry-open", "Finished, with a retry in progress"
    MAY_RISE = "may-rise", "More can still be earned"
    FINAL = "final", "Final"


class Result(NamedTuple):
    attempt: UUID  # or the worksheet
    state: str
    earned: Decimal | None  # a student's marks for their own writing are not in it
    points: Decimal
    unconfirmed: Decimal  # what written answers that await staff are worth
    started_at: datetime
    closed_at: datetime | None
    is_empty: bool

    @property
    def is_open(self) -> bool:
        return self.state == Attempt.State.OPEN

    @property
    def is_graded(self) -> bool:
        return self.state == Attempt.State.GRADED

    @property
    def has_score(self) -> bool:
        return self.is_graded and self.points > 0

    @property
    def percent(self) -> Decimal:
        """Of a result that has a score. Attempts compare by this, since an exam's points can change."""
        return 100 * (self.earned or 0) / self.points

    @property
    def highest_percent(self) -> Decimal:
        """The most that it can still come to."""
        if not self.is_graded:
            return Decimal(100)
        if not self.has_score:
            return Decimal(0)
        return 100 * ((self.earned or 0) + self.unconfirmed) / self.points

    @property
    def status(self) -> ScoreStatus:
        if not self.is_graded:
            return ScoreStatus(self.state)
        if self.unconfirmed:
            return ScoreStatus.AWAITS_MARKING
        return ScoreStatus.FINAL if self.points else ScoreStatus.ALL_DROPPED

    def out_of(self, points: Decimal) -> Decimal | None:
        """What is confirmed so far, scaled and rounded to two places."""
        if not self.has_score:
            return None
        scaled = (self.earned or 0) * points / self.points
        return scaled.quantize(Decimal("0.01"), ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class Score:
    results: Sequence[Result]  # in the order that they were started
    rule: ScoreRule
    may_rise: bool = False  # at an assignment, by more work

    def by(self, rule: ScoreRule) -> "Score":
        return Score(self.results, rule, self.may_rise)

    @property
    def counted(self) -> Result | None:
        """The result that counts. A retry that is open, or empty, never takes the place of a score."""
        if not self.results:
            return None
        if self.rule == ScoreRule.FIRST:
            return self.results[0]
        if self.rule == ScoreRule.BEST:
            scored = [result for result in self.results if result.has_score]
            best = max(scored, key=lambda result: (result.percent, result.highest_percent), default=None)
            return best or self._attempted[-1]
        scored = [result for result in self._attempted if result.has_score]
        return (scored or self._attempted)[-1]

    @property
    def scored(self) -> Result | None:
        """The result that counts, if it has a score yet."""
        counted = self.counted
        return counted if counted and counted.has_score else None

    @property
    def status(self) -> ScoreStatus:
        counted = self.counted
        if counted is None:
            return ScoreStatus.DID_NOT_SIT
        if counted.status != ScoreStatus.FINAL:
            return counted.status
        rivals = self._rivals_of(counted)
        if any(not rival.is_open and not rival.is_empty for rival in rivals):
            return ScoreStatus.MAY_BE_BEATEN if self.rule == ScoreRule.BEST else ScoreStatus.MAY_BE_REPLACED
        if any(rival.is_open for rival in rivals):
            return ScoreStatus.RETRY_OPEN
        return ScoreStatus.MAY_RISE if self.may_rise else ScoreStatus.FINAL

    @property
    def is_finished(self) -> bool:
        """Nothing that the student has handed in can still change it."""
        return self.status in (ScoreStatus.FINAL, ScoreStatus.RETRY_OPEN, ScoreStatus.MAY_RISE)

    @property
    def is_final(self) -> bool:
        return self.status == ScoreStatus.FINAL

    @property
    def _attempted(self) -> list[Result]:
        """The first result, and each retry that was handed in with something on it."""
        first, *retries = self.results
        return [first, *(retry for retry in retries if not retry.is_open and not retry.is_empty)]

    def _rivals_of(self, counted: Result) -> list[Result]:
        """The results that may yet count in its place."""
        if self.rule == ScoreRule.BEST:
            return [result for result in self.results if result.highest_percent > counted.percent]
        if self.rule == ScoreRule.LAST:
            later = self.results[self.results.index(counted) + 1 :]
            return [result for result in later if not result.is_graded]
        return []


def class_attempts() -> QuerySet[Attempt]:
    """Those that have a part in a score: no drill, no preview, and none by staff or by someone who left."""
    return Attempt.objects.filter(
        purpose=Attempt.Purpose.EXAM, enrolment__role=Role.STUDENT, enrolment__is_active=True
    )


def class_worksheets() -> QuerySet[Worksheet]:
    return Worksheet.objects.filter(is_preview=False, enrolment__role=Role.STUDENT, enrolment__is_active=True)


def is_empty() -> Q:
    """A condition on attempts: every part was left blank, and staff have given no points by hand."""
    in_time = Answer.objects.filter(late=False).exclude(part__endswith=WORKING)
    later = in_time.filter(item=OuterRef("item"), part=OuterRef("part"), revision__gt=OuterRef("revision"))
    not_blank = in_time.filter(~Exists(later), item__attempt=OuterRef("pk"), text__regex=r"\S")
    by_hand = Grade.objects.filter(item__attempt=OuterRef("pk"), is_current=True, adjustment__score__gt=0)
    return Q(~Exists(not_blank), ~Exists(by_hand))


class Scores:
    """The scores of some students at some exams, read in a few queries."""

    def __init__(self, exams: Sequence[Exam], students: Sequence[Enrolment] | None = None) -> None:
        """With no `students`, those of the whole class."""
        attempts = class_attempts().filter(exam__in=exams)
        if students is not None:
            attempts = attempts.filter(enrolment__in=students)
        rows = attempts.annotate(is_empty=is_empty()).order_by("started_at", "pk")
        self._rules = {exam.pk: exam.spec.counted_attempt for exam in exams}
        self._results: dict[tuple[int, int], list[Result]] = defaultdict(list)
        for exam, student, *fields in rows.values_list("exam", "enrolment", "pk", *Result._fields[1:]):
            self._results[exam, student].append(Result(*fields))
        self._at_assignments = _assignment_scores(
            [each for each in exams if each.spec.is_assignment], students
        )

    def of(self, student: Enrolment, exam: Exam) -> Score:
        key = exam.pk, student.pk
        return self._at_assignments.get(key) or Score(self._results.get(key, ()), self._rules[exam.pk])


def _assignment_scores(
    assignments: Sequence[Exam], students: Sequence[Enrolment] | None
) -> dict[tuple[int, int], Score]:
    """By the ids of the assignment and the student."""
    worksheets = class_worksheets().filter(exam__in=assignments)
    if students is not None:
        worksheets = worksheets.filter(enrolment__in=students)
    by_id = {each.pk: each for each in assignments}
    usual = {each.pk: due_date_of(each, terms_of(each)) for each in assignments}
    own = {key: due_date_of(by_id[key[0]], terms) for key, terms in own_terms_at(assignments).items()}
    scores = {}
    for worksheet in worksheets:
        key = worksheet.exam_id, worksheet.enrolment_id
        scores[key] = score_of_worksheet(worksheet, own.get(key) or usual[worksheet.exam_id])
    return scores


def score_of_worksheet(worksheet: Worksheet, due_date: DueDate) -> Score:
    gains, possible = worksheet.gains, worksheet.possible_gains
    earned = due_date.credit_for(gains)
    result = Result(
        attempt=worksheet.pk,
        state=Attempt.State.GRADED,
        earned=earned,
        points=worksheet.points,
        unconfirmed=due_date.credit_for(possible) - earned if possible else Decimal(0),
        started_at=worksheet.started_at,
        closed_at=datetime.fromtimestamp(gains[-1][0], UTC) if gains else None,
        is_empty=False,
    )
    has_points_left = round(sum(points for _, points in gains), 2) < worksheet.points
    return Score([result], ScoreRule.BEST, may_rise=has_points_left and due_date.percent_now > 0)


def percent_of(attempt: Attempt) -> Decimal | None:
    """Of one graded attempt. Staff never mark a personal midterm, so unmarked parts are left out."""
    points = attempt.points
    if attempt.purpose == Attempt.Purpose.PERSONAL:
        points -= attempt.unconfirmed
    return 100 * (attempt.earned or 0) / points if points else None
