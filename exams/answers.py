"""Saves what a student types. Nothing is ever overwritten."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Max

from exams.models import Answer, Attempt, Item

MAX_LENGTH = 10_000
MAX_REVISIONS = 5_000


class Conflict(Exception):
    """The part was changed elsewhere since the revision that this save would replace."""

    def __init__(self, latest: Answer) -> None:
        self.latest = latest


class Refused(Exception):
    """Past a limit. The message is for the student."""


@transaction.atomic
def save_answer(item: Item, part: str, text: str, replaces: int) -> Answer:
    """Appends a revision. Sending the same save twice stores it once."""
    text = text.replace("\r\n", "\n").replace("\0", "")
    if len(text) > MAX_LENGTH:
        raise Refused(f"This is too long to save. Shorten it to {MAX_LENGTH:,} characters.")
    attempt = item.attempt = Attempt.objects.locked(item.attempt_id)
    late = not attempt.is_open or attempt.is_expired
    latest = Answer.objects.filter(item=item, part=part).order_by("-revision").first()
    if latest and latest.text == text and (late or not latest.late):
        return latest
    if latest and latest.revision != replaces and not late:
        raise Conflict(latest)
    revision = latest.revision + 1 if latest else 1
    if revision > MAX_REVISIONS:
        raise Refused(f"This part has been changed {MAX_REVISIONS:,} times, which is the limit.")
    return Answer.objects.create(item=item, part=part, revision=revision, text=text, late=late)


def latest_answers(items: Iterable[Item], *, late: bool = False) -> dict[tuple[int, str], Answer]:
    """The answers that count, by item id and part; or, with `late`, the last that came too late to."""
    newest = Answer.objects.filter(item__in=items, late=late).values("item", "part").annotate(last=Max("pk"))
    return {
        (answer.item_id, answer.part): answer
        for answer in Answer.objects.filter(pk__in=newest.values("last"))
    }
