"""What an instructor can do to a regrade: start it, decide, approve, pause, resume, discard and undo it."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from courses.models import Course, User
from exams.models import Item
from questions.models import Question, Version
from review import tasks
from review.regrades.batches import working_regrades
from review.regrades.models import Correction, Effect, Regrade

STALLED_AFTER = timedelta(seconds=20)
ANOTHER_UNDER_WAY = "Another regrade of this question is under way. Finish or discard it first."
State = Regrade.State


class CannotRegrade(Exception):
    """The message is for the instructor."""


def version_in_use(course: Course, slug: str) -> Version | None:
    """The checked version that the course deals now, which may be its own copy of a built-in question."""
    question = (
        Question.objects.of_course(course).dealable().filter(slug=slug).select_related("current").first()
    )
    return question.current if question else None


def outdated_items(course: Course, slug: str, version: Version) -> QuerySet[Item]:
    """One that a regrade found nothing to change in keeps its old variant, and is up to date all the same."""
    items = Item.objects.filter(attempt__enrolment__course=course, variant__version__question__slug=slug)
    regraded = Effect.objects.filter(regrade__version=version, stage=Effect.Stage.APPLIED, problem="")
    return items.exclude(variant__version=version).exclude(pk__in=regraded.values("item"))


def start_regrade(course: Course, slug: str, author: User | None = None) -> Regrade:
    """The question's unfinished regrade, begun now if there is none. It goes no further than a dry run."""
    version = version_in_use(course, slug)
    if version is None:
        raise CannotRegrade("This question has no version that has passed its checks. Publish one first.")
    seen = list(outdated_items(course, slug, version).values_list("variant", flat=True).order_by().distinct())
    if not seen:
        raise CannotRegrade("Every attempt already uses the newest version, so there is nothing to regrade.")
    with transaction.atomic():
        regrade, is_new = course.regrades.exclude(state__in=Regrade.FINISHED).get_or_create(
            course=course, slug=slug, defaults={"version": version, "author": author}
        )
        if is_new:
            Correction.objects.bulk_create(Correction(regrade=regrade, seen_id=pk) for pk in sorted(seen))
            tasks.regrade.delay_on_commit(regrade.pk, regrade.turn)
    return regrade


@transaction.atomic
def decide(regrade: Regrade, decisions: Mapping[str, str]) -> None:
    """Takes a `Decision` for each doubtful part, and makes the dry run again."""
    if _advance(regrade, [State.UNDECIDED, State.READY], state=State.TRYING, decisions=dict(decisions)):
        regrade.effects.update(stage=Effect.Stage.LISTED)


def approve(regrade: Regrade) -> None:
    """Lets the worker do what the dry run showed."""
    _require_version_in_use(regrade)
    _advance(regrade, [State.READY], state=State.APPLYING)


def pause(regrade: Regrade) -> None:
    Regrade.objects.filter(pk=regrade.pk, state__in=Regrade.WORKING).update(paused=True, turn=F("turn") + 1)


def resume(regrade: Regrade) -> None:
    if regrade.state != State.UNDOING:
        _require_version_in_use(regrade)
    if regrade.paused:
        _advance(regrade, list(Regrade.WORKING), paused=False, tries=0, error="")


@transaction.atomic
def discard(regrade: Regrade) -> None:
    """Ends the regrade. Marks that it has already changed stay, and so do their notices."""
    regrades = Regrade.objects.filter(pk=regrade.pk)
    unfinished = regrades.exclude(state__in=[State.UNDOING, *Regrade.FINISHED])
    if not unfinished.update(state=State.DONE, paused=False, turn=F("turn") + 1):
        raise CannotRegrade("This regrade has been applied, so it cannot be discarded.")
    regrade.effects.exclude(stage=Effect.Stage.APPLIED).delete()
    if not regrade.effects.exists():
        regrades.delete()


def obstacle_to_undo(regrade: Regrade) -> str:
    """Why a finished regrade cannot be undone now, if it cannot."""
    others = regrade.course.regrades.filter(slug=regrade.slug).exclude(state=State.UNDONE)
    if others.filter(pk__gt=regrade.pk, state=State.DONE).exists():
        return "This question was regraded again afterwards. Undo that regrade first."
    if others.exclude(state=State.DONE).exclude(pk=regrade.pk).exists():
        return ANOTHER_UNDER_WAY
    if regrade.effects.filter(is_corrected=True, snapshot=None).exists():
        return (
            "An earlier release of Mockterm applied this regrade, and kept no record to undo it by. "
            "Publish the earlier text again, and regrade with that."
        )
    return ""


def undo(regrade: Regrade) -> None:
    """Lets the worker put back what a finished regrade changed. Asking again does nothing."""
    if regrade.state != State.DONE:
        return
    if obstacle := obstacle_to_undo(regrade):
        raise CannotRegrade(obstacle)
    try:
        with transaction.atomic():
            _advance(regrade, [State.DONE], state=State.UNDOING, paused=False, applied_at=regrade.touched_at)
    except IntegrityError:
        raise CannotRegrade(ANOTHER_UNDER_WAY) from None


def resume_stalled_regrades() -> None:
    """Sends the task again for each regrade whose message was lost, or whose worker was killed."""
    now = timezone.now()
    for regrade in working_regrades().filter(touched_at__lt=now - STALLED_AFTER):
        Regrade.objects.filter(pk=regrade.pk).update(touched_at=now)
        tasks.regrade.delay_on_commit(regrade.pk, regrade.turn)


def _advance(regrade: Regrade, states: list[State], **changes: object) -> bool:
    """Changes the regrade if it is still as it was read, and sets the worker going."""
    turn = regrade.turn + 1
    as_read = Regrade.objects.filter(pk=regrade.pk, turn=regrade.turn, state__in=states)
    if not as_read.update(turn=turn, touched_at=timezone.now(), **changes):
        return False
    tasks.regrade.delay_on_commit(regrade.pk, turn)
    return True


def _require_version_in_use(regrade: Regrade) -> None:
    if version_in_use(regrade.course, regrade.slug) != regrade.version:
        raise CannotRegrade(
            "The question has since changed, or failed a check. Discard this regrade and start again."
        )
