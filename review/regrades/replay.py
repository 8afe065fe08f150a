"""The first stage of a regrade: run the new version on each variant that students saw."""

import time
from dataclasses import replace

import msgspec
from django.db import transaction

from exams.models import Item
from questions.checking.report import rendered
from questions.content import Content
from questions.format.problem import Problem
from questions.format.template import read_template
from questions.models import Variant, Version
from questions.sandbox.jobs import DrawOne
from questions.sandbox.runner import run
from review.regrades.comparison import doubtful_parts
from review.regrades.models import Correction, Effect, Regrade

BATCH_SECONDS = 1


def replay_batch(regrade: Regrade) -> bool:
    """Replays the next few variants. Returns False if there were none."""
    started = time.monotonic()
    waiting = list(regrade.corrections.filter(is_replayed=False).select_related("seen").order_by("pk")[:20])
    for correction in waiting:
        _correct(regrade, correction)
        if time.monotonic() - started > BATCH_SECONDS:
            break
    return bool(waiting)


def replay(version: Version, variant: Variant) -> Content:
    """The version's checked content for the variant's parameters and seed. Raises `Problem`."""
    seen, declared = variant.content, read_template(version.source).parameters
    pinned = {name: value for name, value in seen.parameters.items() if name in declared}
    job = DrawOne(version.source, seen.seed, pinned, replay=True, verify=True)
    [checked] = run(job, trusted=version.trusted)
    content = rendered(checked.content, version.source, version.images)
    if checked.content.fingerprint != variant.fingerprint or version.images != variant.version.images:
        return content
    # The Markdown of the prompts is the same, even if an upgrade has since changed its HTML.
    parts = [
        msgspec.structs.replace(new, prompt=old.prompt)
        for new, old in zip(content.parts, seen.parts, strict=True)
    ]
    return replace(content, prompt=seen.prompt, parts=tuple(parts))


def _correct(regrade: Regrade, correction: Correction) -> None:
    seen = correction.seen.content
    try:
        replayed, problem = replay(regrade.version, correction.seen), ""
    except Problem as error:
        replayed, problem = None, str(error)
    found = {
        "data": msgspec.to_builtins(replayed),
        "problem": problem,
        "doubtful": doubtful_parts(seen, replayed),
    }
    items = Item.objects.filter(variant=correction.seen, attempt__enrolment__course=regrade.course_id)
    effects = [
        Effect(regrade=regrade, correction=correction, item_id=pk)
        for pk in items.values_list("pk", flat=True)
    ]
    with transaction.atomic():
        if Correction.objects.filter(pk=correction.pk, is_replayed=False).update(is_replayed=True, **found):
            Effect.objects.bulk_create(effects)
