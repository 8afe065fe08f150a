"""Staff hand in an attempt that its student left open."""

from django.db import transaction

from exams.grades.marking import CannotMark
from exams.models import Answer, Attempt
from exams.sitting.attempts import close_attempt


def last_save(attempt: Attempt) -> Answer | None:
    return Answer.objects.filter(item__attempt=attempt).order_by("pk").last()


@transaction.atomic
def close_abandoned(attempt: Attempt, last_save_seen: str) -> None:
    """`last_save_seen` is the id of the last save that staff were shown, or empty if there was none."""
    attempt = Attempt.objects.locked(attempt.pk)
    if not attempt.is_open:
        raise CannotMark("This attempt has closed already.")
    save = last_save(attempt)
    if save and str(save.pk) != last_save_seen:
        raise CannotMark("The student has saved an answer since you opened this page, so it was not closed.")
    if not close_attempt(attempt.pk).ran_out_of_time:
        Attempt.objects.filter(pk=attempt.pk).update(closed_by_staff=True)
