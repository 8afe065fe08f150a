"""Deals a student a variant of each question on their paper."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.db.models import F, Max, QuerySet

from courses.models import Enrolment
from exams.models import Item
from questions.models import Question, Variant

Rank = tuple[int, int, float]  # the lowest is dealt


def deal_variants(enrolment: Enrolment, questions: Sequence[Question]) -> Mapping[Question, int]:
    """The id of a variant for each question.

    It is the least dealt of those that are new to the student. If none is, it is the one seen longest ago.
    """
    last_seen = _last_seen(enrolment, questions)
    pools = Variant.objects.filter(version__in=[each.current_id for each in questions], in_pool=True)
    rows = pools.values_list("pk", "version", "times_dealt", "fingerprint")
    ranked: dict[int | None, list[tuple[Rank, int]]] = defaultdict(list)
    for pk, version, times_dealt, fingerprint in rows:
        rank = last_seen.get(fingerprint, 0), times_dealt, random.random()
        ranked[version].append((rank, pk))

    dealt = {}
    for question in questions:
        _, dealt[question] = min(ranked[question.current_id])

    def count_deals() -> None:
        Variant.objects.filter(pk__in=dealt.values()).update(times_dealt=F("times_dealt") + 1)

    if not enrolment.is_staff:
        # Apart from the attempt's transaction, so that students who start together do not wait on each other.
        transaction.on_commit(count_deals, robust=True)
    return dealt


def items_seen_by(enrolment: Enrolment) -> QuerySet[Item]:
    """In any of the student's courses, since those share the built-in questions."""
    if enrolment.user_id is None:
        return Item.objects.filter(attempt__enrolment=enrolment)
    return Item.objects.filter(attempt__enrolment__user=enrolment.user_id)


def _last_seen(enrolment: Enrolment, questions: Sequence[Question]) -> dict[str, int]:
    """The id of the student's latest item with each variant, by the variant's fingerprint.

    The fingerprint stays the same when a regrade or a new version stores what was asked in another row.
    """
    slugs = [question.slug for question in questions]
    seen = items_seen_by(enrolment).filter(variant__version__question__slug__in=slugs)
    return dict(seen.values_list("variant__fingerprint").annotate(Max("pk")).order_by())
