"""Asks the worker to mark one part of a drill."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from exams.models import MAX_TRIES, Answer, Attempt
from practice import tasks
from practice.drills.turns import IS_FIRST_IN_LINE
from practice.models import Check, Drill

WAITING_TOO_LONG = timedelta(seconds=5)


@transaction.atomic
def request_check(drill: Drill, answer: Answer) -> Check:
    Attempt.objects.locked(drill.pk)
    drill.refresh_from_db(fields=["steps_shown"])
    earlier = latest_checks(drill).get(answer.part)
    if earlier and earlier.is_pending and earlier.answer_id == answer.pk:
        return earlier
    check = drill.checks.create(answer=answer, counts=not earlier and not drill.steps_shown)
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
