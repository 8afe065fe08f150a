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


class CannotSave(Exception):
    """Past a limit. The message is for the student."""


# Every condition of `_save_with_care` that lets a save through as the next revision, in time.
_APPEND = """
    INSERT INTO exams_answer
        (item_id, part, revision, text, saved_at, late, reading, reading_status, read_for_id)
    SELECT
        %(item)s, %(part)s, %(replaces)s + 1, %(text)s, %(now)s, FALSE, %(reading)s, %(status)s, %(variant)s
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
        raise CannotSave(f"This is too long to save. Shorten it to {MAX_LENGTH:,} characters.")
    answer = new_answer(item, part, text)
    return _save_in_one_statement(answer, replaces) or _save_with_care(answer, replaces)


def new_answer(item: Item, part: str, text: str) -> Answer:
    """Unsaved, and with no revision yet. It is read here, once, so that no page need read it."""
    answer = Answer(item=item, part=part, text=text, read_for=item.variant)
    shown = answer.read_in(item)
    answer.reading, answer.reading_status = shown.html, shown.status
    return answer


def _save_in_one_statement(answer: Answer, replaces: int) -> Answer | None:
    """The usual save, in one round trip instead of five. None, with nothing stored, for any other."""
    if not (0 <= replaces < MAX_REVISIONS and connection.features.can_return_columns_from_insert):
        return None
    as_stored = connection.ops.adapt_datetimefield_value
    values: dict[str, Any] = {
        "attempt": answer.item.attempt_id.hex,
        "item": answer.item_id,
        "part": answer.part,
        "text": answer.text,
        "reading": answer.reading,
        "status": answer.reading_status,
        "variant": answer.read_for_id,
        "replaces": replaces,
        "now": as_stored(answer.saved_at),
        "expiry": as_stored(answer.saved_at - GRACE),
    }
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
    with connection.cursor() as cursor:
        cursor.execute(_APPEND.format(lock=lock), values)
        inserted = cursor.fetchall()
    if not inserted:
        return None
    answer.pk, answer.revision = inserted[0][0], replaces + 1
    return answer


@transaction.atomic
def _save_with_care(answer: Answer, replaces: int) -> Answer:
    item = answer.item
    attempt = item.attempt = Attempt.objects.locked(item.attempt_id)
    answer.late = not attempt.is_open or attempt.is_expired
    latest = item.answers.filter(part=answer.part).order_by("-revision").first()
    if latest and latest.text == answer.text and (answer.late or not latest.late):
        return latest
    if latest and latest.revision != replaces and not answer.late:
        raise Conflict(latest)
    answer.revision = latest.revision + 1 if latest else 1
    if answer.revision > MAX_REVISIONS:
        raise CannotSave(f"This part has been changed {MAX_REVISIONS:,} times, which is the limit.")
    answer.saved_at = timezone.now()
    answer.save()
    return answer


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
