"""The life of an attempt, from its start until it is handed to the worker."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from courses.models import Enrolment
from exams import tasks
from exams.definition.selection import choose_questions
from exams.definition.spec import Section
from exams.definition.terms import attempts_used, terms_for
from exams.models import GRACE, MAX_TRIES, AssignedQuestion, Attempt, Exam, Item
from exams.sitting.dealing import deal_variants
from exams.sitting.paper import entries_of, lay_out
from exams.sitting.revisions import Revisions, require_latest
from exams.sitting.turns import IS_FIRST_IN_LINE
from questions.models import Question

WAITING_TOO_LONG = timedelta(seconds=15)
GRADING_TOO_LONG = timedelta(seconds=30)
GROUP = 10
MOST_STARTS = 100  # in an hour, by one student at one exam


class NotAllowed(Exception):
    """The exam's terms allow no new attempt now. The message is for the student."""


class TooManyStarts(NotAllowed):
    """Far more than anyone could sit."""


@transaction.atomic
def start_attempt(enrolment: Enrolment, exam: Exam) -> Attempt:
    """The open attempt at this exam, begun now if there is none. Raises `NotAllowed` or `NotReady`."""
    exam = held_unchanged(exam)
    if exam.spec.is_assignment:
        raise NotAllowed("An assignment is worked one question at a time.")
    enrolment.lock()  # a double click waits here
    earlier = list(enrolment.attempts.filter(exam=exam))
    for attempt in earlier:
        if close_if_expired(attempt).is_open:
            return attempt

    terms, now = terms_for(enrolment, exam), timezone.now()
    if not (exam.published or enrolment.is_staff):
        raise NotAllowed("This exam is not published.")
    if obstacle := terms.obstacle(attempts_used(earlier)):
        raise NotAllowed(obstacle)
    if len(earlier) >= MOST_STARTS:  # which spares everyone else a query
        limit_starts(enrolment.attempts.filter(exam=exam), "attempts at this exam", MOST_STARTS)
    return create_attempt(
        enrolment,
        choose_questions(exam.spec, enrolment.course),
        title=exam.spec.title,
        purpose=Attempt.Purpose.PREVIEW if enrolment.is_staff else Attempt.Purpose.EXAM,
        deadline=terms.deadline(now),
        exam=exam,
        started_at=now,
    )


def limit_starts(earlier: QuerySet[Attempt], what: str, most: int) -> None:
    """Raises `TooManyStarts` if `most` of these were begun in the last hour."""
    if earlier.filter(started_at__gt=timezone.now() - timedelta(hours=1)).count() >= most:
        raise TooManyStarts(
            f"You have started {most} {what} within an hour, which is the limit. Try again later."
        )


def held_unchanged(exam: Exam) -> Exam:
    """Reads the exam again under a shared lock. An edit waits for this start, and then applies to it too."""
    shared_lock = "FOR SHARE" if connection.features.has_select_for_update else ""  # the ORM has none
    for latest in Exam.objects.raw(f"SELECT * FROM exams_exam WHERE id = %s {shared_lock}", [exam.pk]):
        return latest
    raise NotAllowed("This exam was deleted.")


@transaction.atomic
def create_attempt(
    enrolment: Enrolment,
    paper: Sequence[tuple[Section, Question]],
    *,
    title: str,
    purpose: Attempt.Purpose,
    deadline: datetime | None,
    exam: Exam | None = None,
    started_at: datetime | None = None,
    assigned: AssignedQuestion | None = None,
) -> Attempt:
    """Deals a variant of each question, and freezes their order and points."""
    variants = deal_variants(enrolment, [question for _, question in paper])
    attempt = enrolment.attempts.create(
        exam=exam,
        purpose=purpose,
        assigned=assigned,
        title=title,
        started_at=started_at or timezone.now(),
        deadline=deadline,
        points=sum(section.points for section, _ in paper),
    )
    Item.objects.bulk_create(
        Item(
            attempt=attempt,
            position=position,
            section=section.title,
            variant_id=variants[question],
            title=question.title,
            points=section.points,
        )
        for position, (section, question) in enumerate(paper, start=1)
    )
    return attempt


@transaction.atomic
def close_attempt(attempt_id: UUID, *, only_if_expired: bool = False) -> Attempt:
    """Closes the attempt and marks it as to be graded, in one transaction. Safe to call twice."""
    attempt = Attempt.objects.locked(attempt_id)
    if attempt.is_open and (attempt.is_expired or not only_if_expired):
        now = timezone.now()
        attempt.closed_at = min(now, attempt.deadline or now)
        queue_for_grading(attempt)
    return attempt


@transaction.atomic
def submit_as_shown(attempt_id: UUID, shown: Revisions) -> Attempt:
    """Closes the attempt if the page shows its latest answers, or time is up. Raises `StalePage`."""
    attempt = Attempt.objects.locked(attempt_id)  # so that no save comes between the two
    if attempt.is_open and attempt.has_time:
        require_latest(entries_of(lay_out(attempt)), shown)
    return close_attempt(attempt_id)


def close_if_expired(attempt: Attempt) -> Attempt:
    """Closes the attempt if its time is up. That is checked again under the lock: staff may have moved it."""
    if attempt.is_open and attempt.is_expired:
        return close_attempt(attempt.pk, only_if_expired=True)
    return attempt


def queue_for_grading(attempt: Attempt) -> None:
    """Marks a locked attempt as waiting, and sends its task on commit. Grading starts from the beginning."""
    if not attempt.is_open:
        attempt.items.update(marks_so_far="")
    attempt.state, attempt.state_since, attempt.tries = Attempt.State.WAITING, timezone.now(), 0
    attempt.save(update_fields=["closed_at", "state", "state_since", "tries"])
    tasks.grade.delay_on_commit(attempt.pk)


@transaction.atomic
def close_expired_attempts() -> None:
    """A whole class may share one deadline, so they are closed together and sent in small groups, by id."""
    now = timezone.now()
    expired = Attempt.objects.filter(state=Attempt.State.OPEN, deadline__lt=now - GRACE).order_by("pk")
    ids = list(expired.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True)[:5000])
    Attempt.objects.filter(pk__in=ids).update(
        closed_at=F("deadline"), state=Attempt.State.WAITING, state_since=now, tries=0
    )
    for start in range(0, len(ids), GROUP):
        tasks.grade.delay_on_commit(*ids[start : start + GROUP])


@transaction.atomic
def resend_overdue_attempts() -> None:
    now = timezone.now()
    abandoned = Q(state=Attempt.State.GRADING, state_since__lt=now - GRADING_TOO_LONG)
    unheard = Q(state=Attempt.State.WAITING, state_since__lt=now - WAITING_TOO_LONG)
    Attempt.objects.filter(abandoned, tries__gte=MAX_TRIES).update(
        state=Attempt.State.FAILED, error="The worker stopped each time that it graded this attempt."
    )
    overdue = Attempt.objects.select_for_update(skip_locked=True).filter(
        abandoned | (unheard & IS_FIRST_IN_LINE)
    )
    ids = list(overdue.values_list("pk", flat=True)[:500])
    Attempt.objects.filter(pk__in=ids).update(state=Attempt.State.WAITING, state_since=now)
    for attempt_id in ids:
        tasks.grade.delay_on_commit(attempt_id)
