"""What the worker does with a check."""

from django.db import transaction
from django.db.models import F

from exams.grades.marking import MachineBusy, automatic_grades, record_grades
from exams.models import MAX_TRIES, Attempt
from exams.sitting.answers import latest_answers
from practice.models import Check


def mark_check(check_id: int) -> None:
    """Safe to run twice. After a crash the sweep sends the check again, a bounded number of times."""
    unmarked = Check.objects.filter(pk=check_id, grade=None)
    if not unmarked.filter(tries__lt=MAX_TRIES).update(tries=F("tries") + 1):
        return
    check = Check.objects.select_related("answer__item__variant", "answer__item__attempt").get(pk=check_id)
    answer, item = check.answer, check.answer.item
    # The other parts matter for follow-through. This one is marked as it was when it was checked.
    answers = latest_answers([item])
    if check.counts and item.attempt.assigned_id:  # credit follows on from what was first checked
        firsts = Check.objects.filter(drill=check.drill_id, counts=True).select_related("answer")
        answers |= {(item.pk, first.answer.part): first.answer for first in firsts.order_by("pk")}
    answers[item.pk, answer.part] = answer
    try:
        (grade,) = automatic_grades(item, answers, only=[answer.part])
    except MachineBusy:
        unmarked.update(tries=0)  # and the sweep will send it again
        return

    with transaction.atomic():
        attempt = Attempt.objects.locked(item.attempt_id)
        if not unmarked.exists():
            return
        if attempt.items.values_list("variant", "waived").get() != (item.variant_id, item.waived):
            return  # a regrade has changed the key, so the sweep will send the check again
        if check.counts:
            record_grades(attempt, [item], [grade])
        else:
            grade.is_current = False
            grade.save()
        unmarked.update(grade=grade)
