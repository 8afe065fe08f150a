"""Keeps each question supplied with checked variants, one short batch at a time."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from itertools import chain

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from questions.checking.evidence import Evidence
from questions.checking.proof import biased_keys
from questions.checking.report import rendered
from questions.format.problem import Problem
from questions.format.template import read_template
from questions.models import Question, Variant, Version
from questions.sandbox.jobs import Checked, DrawMany
from questions.sandbox.runner import run

logger = logging.getLogger(__name__)

FIRST_BATCH = 3
BATCH = 10
LEASE = timedelta(seconds=20)


def fill_neediest_pool() -> bool:
    """Adds a batch to the smallest pool that no other worker has taken. False if there is none."""
    now = timezone.now()
    free = _unfilled().exclude(leased_until__gt=now)
    version = free.order_by("pool_size", "pk").first()
    if version is None:
        return False
    if free.filter(pk=version.pk).update(leased_until=now + LEASE):
        add_variants(
            version, min(BATCH if version.pool_size else FIRST_BATCH, settings.POOL_SIZE - version.pool_size)
        )
    return True


def pools_are_neglected() -> bool:
    return _unfilled().exists() and not Version.objects.filter(leased_until__gt=timezone.now()).exists()


def add_variants(version: Version, count: int) -> None:
    """A failed check, however late it comes, stops the version from being dealt."""
    known = dict(version.pool.values_list("fingerprint", "seed"))
    try:
        drawn = run(DrawMany(version.source, count, known), trusted=version.trusted)
        earlier = msgspec.convert(list(version.pool.values_list("evidence", flat=True)), list[list[Evidence]])
        for problem in biased_keys(chain(*earlier, *(each.evidence for each in drawn))):
            raise problem
        store_variants(version, drawn, exhausted=len(drawn) < count)
    except Problem as problem:
        logger.warning("%s failed its check: %s", version, problem)
        Version.objects.filter(pk=version.pk).update(problem=str(problem), leased_until=None)


def store_variants(version: Version, drawn: Sequence[Checked], *, exhausted: bool) -> None:
    variants = [_frozen(version, each) for each in drawn]
    with transaction.atomic():
        Variant.objects.bulk_create(variants, ignore_conflicts=True)
        size = version.pool.count()
        Version.objects.filter(pk=version.pk).update(pool_size=size, exhausted=exhausted, leased_until=None)
        _make_current(version)


def _unfilled() -> QuerySet[Version]:
    newer = Version.objects.filter(question=OuterRef("question"), number__gt=OuterRef("number"))
    wanted = Q(question__current=F("pk")) | Q(~Exists(newer))
    return Version.objects.filter(wanted, problem="", exhausted=False, pool_size__lt=settings.POOL_SIZE)


def _frozen(version: Version, checked: Checked) -> Variant:
    return Variant(
        version=version,
        seed=checked.content.seed,
        fingerprint=checked.content.fingerprint,
        data=msgspec.to_builtins(rendered(checked.content)),
        evidence=msgspec.to_builtins(checked.evidence),
    )


def _make_current(version: Version) -> None:
    template = read_template(version.source)
    outdated = Question.objects.filter(pk=version.question_id).exclude(current__number__gte=version.number)
    outdated.update(current=version, title=template.title, topic=template.topic)
