"""Keeps `fill_pools` to one chain of messages, however often it is asked for.

Each message names a link, and only the first to claim that link does any work or sends the next.
"""

from datetime import timedelta

from django.utils import timezone

from questions.models import PoolChain

STALLED_AFTER = timedelta(seconds=20)


def next_link() -> int:
    return _chain().link


def claim_link(link: int) -> bool:
    return bool(PoolChain.objects.filter(link=link).update(link=link + 1, touched_at=timezone.now()))


def notice_stall() -> bool:
    """Whether the chain has stood still for too long. It then says so only once in that time."""
    now = timezone.now()
    chain = _chain()
    if chain.touched_at and chain.touched_at > now - STALLED_AFTER:
        return False
    chain.touched_at = now
    chain.save(update_fields=["touched_at"])
    return True


def _chain() -> PoolChain:
    return PoolChain.objects.get_or_create(pk=1)[0]
