"""Saves what a student types. Nothing is ever overwritten."""

from collections.abc import Iterable
from typing import Any

from django.db import connection, transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from exams.models import GRACE, Answer, Attempt, Item

MAX_LENGTH = 10_000
MAX_REVISIONS = 5_000

Answers = dict[tuple[int, str], Answer]  # by item id and part


class Conflict(Exception):
    """The part was changed elsewhere since the revision that this save would replace."""

    def __init__(self, latest: Answer) -> None:
        self.latest = latest


class Refused(Exception):
    """Past a limit. The message is for the student."""


# Every condition of `_save_with_care` that lets a save through as the next revision, in time.
_APPEND = """
    INSERT INTO exams_answer (item_id, part, revision, text, saved_at, late)
    SELECT %(item)s, CAST(%(part)s AS text), %(replaces)s + 1, %(text)s, %(now)s, FALSE
    FROM exams_attempt
    WHERE id = %(attempt)s AND state = 'open' AND (deadline IS NULL OR deadline >= %(expiry)s) AND COALESCE(
        (
            SELECT revision = %(replaces)s AND text <> %(text)s FROM exams_answer
            WHERE item_id = %(item)s AND part = %(part)s ORDER BY revision DESC LIMIT 1
        ),
        %(replaces)s = 0
    )
    {lock}
    ON CONFLICT DO NOTHING
    RETURNING id
"""


def save_answer(item: Item, part: str, text: str, replaces: int) -> Answer:
    """Appends a revision. Sending the same save twice stores it once."""
    text = text.replace("\r\n", "\n").replace("\0", "")
    if len(text) > MAX_LENGTH:
        raise Refused(f"This is too long to save. Shorten it to {MAX_LENGTH:,} characters.")
    return _save_in_one_statement(item, part, text, replaces) or _save_with_care(item, part, text, replaces)


def _save_in_one_statement(item: Item, part: str, text: str, replaces: int) -> Answer | None:
    """The usual save, in one round trip instead of five. None, with nothing stored, for any other."""
    if not (0 <= replaces < MAX_REVISIONS and connection.features.can_return_columns_from_insert):
        return None
    now, as_stored = timezone.now(), connection.ops.adapt_datetimefield_value
    values: dict[str, Any] = {"attempt": item.attempt_id.hex, "item": item.pk, "part": part, "text": text}
    values |= {"replaces": replaces, "now": as_stored(now), "expiry": as_stored(now - GRACE)}
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
    with connection.cursor() as cursor:
        cursor.execute(_APPEND.format(lock=lock), values)
        for (pk,) in cursor.fetchall():
            return Answer(pk=pk, item=item, part=part, revision=replaces + 1, text=text, saved_at=now)
    return None


@transaction.atomic
def _save_with_care(item: Item, part: str, text: str, replaces: int) -> Answer:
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


def latest_answers(items: Iterable[Item]) -> Answers:
    """The answers that count."""
    return _by_part(_newest(Answer.objects.filter(item__in=items, late=False)))


def latest_and_late_answers(items: Iterable[Item]) -> tuple[Answers, Answers]:
    """The answers that count, and the last that came too late to."""
    answers = _newest(Answer.objects.filter(item__in=items))
    return _by_part(a for a in answers if not a.late), _by_part(a for a in answers if a.late)


def _newest(answers: QuerySet[Answer]) -> QuerySet[Answer]:
    newest = answers.values("item", "part", "late").annotate(last=Max("pk"))
    return Answer.objects.filter(pk__in=newest.values("last"))


def _by_part(answers: Iterable[Answer]) -> Answers:
    return {(answer.item_id, answer.part): answer for answer in answers}
