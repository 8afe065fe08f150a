"""Checks each version and keeps it supplied with variants, one short batch at a time."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from itertools import chain

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from questions.checking.evidence import Evidence
from questions.checking.flaws import Flaw
from questions.checking.proof import biased_keys, toothless_checks
from questions.checking.report import DEFAULT_VARIANTS, rendered
from questions.checking.variety import weaknesses
from questions.format.problem import Problem
from questions.format.template import read_template
from questions.models import Question, Variant, Version
from questions.pool_turns import end_turn, next_in_turn
from questions.sandbox.jobs import Checked, DrawMany, is_exhausted
from questions.sandbox.runner import Overran, run

logger = logging.getLogger(__name__)

FIRST_BATCH = 2
BATCH = 25
BATCH_SECONDS = 2
LEASE = timedelta(seconds=20)
RETRY = timedelta(minutes=1)


def fill_neediest_pool() -> bool:
    """Adds a batch to a pool that no other worker has taken. False if there is none."""
    now = timezone.now()
    free = drawable_versions().exclude(leased_until__gt=now)
    version = next_in_turn(free)
    if version is None:
        return False
    if free.filter(pk=version.pk).update(leased_until=now + LEASE):
        add_variants(version, _batch_size(version))
        drawn = version.pool.count() - version.pool_size
        end_turn(version, timezone.now() - now, drawn, drawable_versions())
    return True


def unfilled_versions() -> QuerySet[Version]:
    return Version.objects.filter(
        Q(question__current=F("pk")) | Q(question__latest=F("pk")),
        Q(passed=False) | Q(exhausted=False, pool_size__lt=settings.POOL_SIZE),
        question__is_withdrawn=False,
        question__is_retired=False,
        problem="",
    )


def drawable_versions() -> QuerySet[Version]:
    """The unfilled, but for those that wait to be tried again after a setback."""
    return unfilled_versions().exclude(retry_at__gt=timezone.now())


def add_variants(version: Version, count: int) -> None:
    """Draws and checks a batch. A failed check, however late, stops the version from being dealt.

    A check that came with an upgrade does not, since an exam may be running. Staff are told of it.
    """
    try:
        _add_checked_variants(version, count)
    except Problem as problem:
        # A busy machine can make good code overrun, which casts no doubt on the variants already checked.
        if isinstance(problem, Overran) and not _awaits_full_check(version):
            _retry_later(version, problem)
        elif version.needs_recheck:
            logger.warning("%s failed a new check: %s", version, problem)
            dealt = version.variants.filter(in_pool=True).count()
            _release(
                version, recheck_problem=str(problem), needs_recheck=False, pool_size=dealt, exhausted=True
            )
        else:
            logger.warning("%s failed its check: %s", version, problem)
            _release(version, problem=str(problem))
    except Exception as error:
        _retry_later(version, error)


def store_variants(version: Version, drawn: Sequence[Checked], *, exhausted: bool) -> None:
    """Adds variants to the pool of a version that is known to be good, and makes it current."""
    _extend_pool(version, drawn, exhausted=exhausted)
    _make_current(version)


def _add_checked_variants(version: Version, count: int) -> None:
    known = dict(version.pool.values_list("fingerprint", "seed"))
    flaws = frozenset(Flaw(*flaw) for flaws in version.pool.values_list("flaws", flat=True) for flaw in flaws)
    job = DrawMany(version.source, count, known, flaws, seconds=BATCH_SECONDS)
    drawn = run(job, trusted=version.trusted) if count > 0 else []
    earlier = msgspec.convert(list(version.pool.values_list("evidence", flat=True)), list[list[Evidence]])
    evidence = list(chain(*earlier, *(each.evidence for each in drawn)))
    for problem in biased_keys(evidence):
        raise problem

    exhausted = is_exhausted(job, drawn)
    _extend_pool(version, drawn, exhausted=exhausted)
    if not exhausted and len(known) + len(drawn) < _variants_needed(version):
        return
    if _awaits_full_check(version):
        for problem in toothless_checks(evidence):
            raise problem
        _make_current(version, warnings=_warnings(version))
    else:
        _make_current(version)


def _awaits_full_check(version: Version) -> bool:
    """Built-in questions pass the full check before they are released, so a few variants are enough."""
    return not version.passed and version.question.course_id is not None


def _is_correction(version: Version) -> bool:
    return version.question.current_id not in (None, version.pk)


def _variants_needed(version: Version) -> int:
    """Before it is dealt. A built-in correction may reach a class that is sitting, so it needs a batch."""
    if _awaits_full_check(version):
        return DEFAULT_VARIANTS
    return min(BATCH, settings.POOL_SIZE) if _is_correction(version) else 1


def _batch_size(version: Version) -> int:
    if _awaits_full_check(version):
        return min(BATCH, DEFAULT_VARIANTS - version.pool_size)
    size = BATCH if version.pool_size or _is_correction(version) else FIRST_BATCH
    return min(size, settings.POOL_SIZE - version.pool_size)


def _warnings(version: Version) -> list[str]:
    variants = [variant.content for variant in version.pool.defer("evidence")]
    return list(map(str, weaknesses(read_template(version.source), variants, DEFAULT_VARIANTS)))


def _extend_pool(version: Version, drawn: Sequence[Checked], *, exhausted: bool) -> None:
    variants = [_frozen(version, each) for each in drawn]
    with transaction.atomic():
        Variant.objects.bulk_create(variants, ignore_conflicts=True)
        size = version.pool.count()
        is_full = exhausted or size >= settings.POOL_SIZE
        if is_full or size >= DEFAULT_VARIANTS:  # attempts keep the outdated variants that they were dealt
            version.variants.filter(in_pool=True, is_outdated=True).update(in_pool=False)
        _release(
            version, pool_size=size, exhausted=exhausted, needs_recheck=version.needs_recheck and not is_full
        )


def _frozen(version: Version, checked: Checked) -> Variant:
    return Variant(
        version=version,
        seed=checked.content.seed,
        fingerprint=checked.content.fingerprint,
        data=Variant.data_for(rendered(checked.content, version.source, version.images)),
        evidence=msgspec.to_builtins(checked.evidence),
        flaws=checked.flaws,
    )


def _make_current(version: Version, warnings: Sequence[str] = ()) -> None:
    template = read_template(version.source)
    facts = [name for variant in version.pool.defer("evidence")[:1] for name in variant.content.facts]
    outdated = Question.objects.filter(pk=version.question_id).exclude(current__number__gte=version.number)
    with transaction.atomic():
        if Version.objects.filter(pk=version.pk, passed=False, problem="").update(
            passed=True, warnings=list(warnings), facts=facts
        ):
            outdated.update(current=version, **template.listing)


def _retry_later(version: Version, error: Exception) -> None:
    logger.error("Could not draw variants of %s", version, exc_info=error)
    _release(version, setback=str(error) or type(error).__name__, retry_at=timezone.now() + RETRY)


def _release(version: Version, **fields: object) -> None:
    Version.objects.filter(pk=version.pk).update(
        **{"leased_until": None, "setback": "", "retry_at": None} | fields
    )
