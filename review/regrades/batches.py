"""Takes a regrade through its stages, one short batch at a time. All of its progress is in the database."""

import logging

from django.db.models import F, QuerySet
from django.utils import timezone

from questions.pools import drawable_versions
from review.regrades.dry_run import dry_run_batch
from review.regrades.final_run import apply_batch
from review.regrades.models import Regrade
from review.regrades.replay import replay_batch
from review.regrades.undo import undo_batch

logger = logging.getLogger(__name__)

MAX_TRIES = 4
State = Regrade.State


def run_batch(regrade_id: int, turn: int) -> bool:
    """Does the batch of this number, unless another run has claimed it. True if the next should follow."""
    regrades = Regrade.objects.filter(pk=regrade_id)
    claimable = regrades.filter(turn=turn, state__in=Regrade.WORKING, paused=False)
    if claimable.filter(tries__gte=MAX_TRIES).update(paused=True):
        regrades.filter(error="").update(error="The worker stopped each time that it tried.")
        return False
    if not claimable.update(turn=turn + 1, tries=F("tries") + 1, touched_at=timezone.now()):
        return False
    ours = regrades.filter(turn=turn + 1)
    regrade = ours.select_related("version").first()
    if regrade is None:
        return False
    try:
        state = _work(regrade)
    except Exception as error:
        logger.exception("A batch of regrade %s failed", regrade_id)
        ours.update(error=f"{type(error).__name__}: {error}"[:1000])
        return False  # the sweep will try again
    ours.update(state=state, touched_at=timezone.now())
    regrades.update(tries=0, error="")
    return state in Regrade.WORKING


def first_in_line(regrade_id: int) -> Regrade | None:
    """The oldest regrade that has work to do in this one's course."""
    return working_regrades().filter(course__regrades=regrade_id).order_by("pk").first()


def waits_for_another(regrade_id: int) -> bool:
    first = first_in_line(regrade_id)
    return first is not None and first.pk < regrade_id


def holds_up_an_author(regrade_id: int) -> bool:
    """Whether a question of another course waits for its checks."""
    unchecked = drawable_versions().filter(passed=False, question__course__isnull=False)
    return unchecked.exclude(question__course__regrades=regrade_id).exists()


def working_regrades() -> QuerySet[Regrade]:
    return Regrade.objects.filter(state__in=Regrade.WORKING, paused=False)


def run_until_idle(regrade: Regrade) -> None:
    """Does here what a worker would, until the regrade is finished or waits for a person."""
    regrade.refresh_from_db()
    while regrade.is_working:
        run_batch(regrade.pk, regrade.turn)
        regrade.refresh_from_db()


def _work(regrade: Regrade) -> State:
    """Does one batch, and returns the state that follows it."""
    if regrade.state == State.REPLAYING:
        if replay_batch(regrade):
            return State.REPLAYING
        needs_decision = any(regrade.corrections.values_list("doubtful", flat=True))
        return State.UNDECIDED if needs_decision else State.TRYING
    if regrade.state == State.TRYING:
        return State.TRYING if dry_run_batch(regrade) else State.READY
    if regrade.state == State.UNDOING:
        return State.UNDOING if undo_batch(regrade) else State.UNDONE
    return State.APPLYING if apply_batch(regrade) else State.DONE
