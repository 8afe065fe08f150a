"""Asks the worker to mark one part of a drill."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from exams.models import MAX_TRIES, Answer, Attempt
from practice import tasks
from practice.assignments.credit import update_worksheets
from practice.assignments.first_checks import may_earn_credit, require_order
from practice.drills.turns import IS_FIRST_IN_LINE
from practice.models import Check, Drill

WAITING_TOO_LONG = timedelta(seconds=5)


@transaction.atomic
def request_check(drill: Drill, answer: Answer) -> Check:
    """Raises `OutOfOrder`, in an assignment."""
    if drill.attempt.assigned_id:
        drill.attempt.enrolment.lock()  # so that two tries cannot both hand in a written part
    attempt = Attempt.objects.locked(drill.pk)
    drill.refresh_from_db(fields=["steps_shown"])
    checks = latest_checks(drill)
    earlier = checks.get(answer.part)
    if earlier and earlier.is_pending and earlier.answer_id == answer.pk:
        return earlier
    # A check on which the grader failed has shown nothing, and so has not used up the first try.
    told = drill.checks.filter(answer__part=answer.part).exclude(grade=None, tries__gte=MAX_TRIES)
    counts = not drill.steps_shown and not (earlier and told.exists())
    if counts and attempt.assigned_id:
        item = drill.item
        part = item.variant.content.part(answer.part)
        require_order(item, part, checks)
        counts = may_earn_credit(item, part)
    if earlier and earlier.has_failed and earlier.counts and earlier.answer_id == answer.pk:
        counts = True  # whatever they have seen since, this answer was given before it
    check = drill.checks.create(answer=answer, counts=counts)
    if counts:
        update_worksheets([attempt])  # whose score is not final while this waits
    tasks.mark.delay_on_commit(check.pk)
    return check


def latest_checks(drill: Drill) -> dict[str, Check]:
    """By the name of the part."""
    return {
        check.answer.part: check for check in drill.checks.select_related("answer", "grade").order_by("pk")
    }


def resend_overdue_checks() -> None:
    now = timezone.now()
    overdue = Check.objects.filter(grade=None, tries__lt=MAX_TRIES, sent_at__lt=now - WAITING_TOO_LONG)
    ids = list(overdue.filter(IS_FIRST_IN_LINE).values_list("pk", flat=True)[:500])
    if ids:
        Check.objects.filter(pk__in=ids).update(sent_at=now)
    for check_id in ids:
        tasks.mark.delay_on_commit(check_id)
