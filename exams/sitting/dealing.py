"""Deals a student a variant of each question on their paper."""

import random
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import F, Max

from courses.models import Enrolment
from exams.models import Item
from questions.models import Question, Variant


def deal_variants(enrolment: Enrolment, questions: Sequence[Question]) -> Mapping[Question, int]:
    """Of each question, the least used variant that the student has not seen, else the longest unseen."""
    versions = [question.current_id for question in questions]
    # By fingerprint, since a regrade or a new version keeps what was asked in another row.
    seen = Item.objects.filter(
        attempt__enrolment=enrolment, variant__version__question__slug__in=[each.slug for each in questions]
    )
    last_seen = dict(seen.values_list("variant__fingerprint").annotate(Max("pk")).order_by())
    pool = Variant.objects.filter(version__in=versions, in_pool=True)
    worst_first = sorted(
        pool.values_list("pk", "version", "times_dealt", "fingerprint"),
        key=lambda row: (last_seen.get(row[3], 0), row[2], random.random()),
        reverse=True,
    )
    best: dict[int | None, int] = {version: pk for pk, version, *_ in worst_first}

    def count_deals() -> None:
        Variant.objects.filter(pk__in=best.values()).update(times_dealt=F("times_dealt") + 1)

    if not enrolment.is_staff:
        # Apart from the attempt's transaction, so that students who start together do not wait on each other.
        transaction.on_commit(count_deals, robust=True)
    return {question: best[question.current_id] for question in questions}
