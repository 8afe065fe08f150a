"""A backup is gzipped JSON Lines: a header, then each row as Django serialises it. It suits any database."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from importlib.metadata import version
from typing import IO, Any

from django.apps import apps
from django.core import serializers
from django.core.management.color import no_style
from django.core.serializers.base import DeserializationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from courses.models import Course, User

APPS = ("courses", "account", "questions", "exams", "practice", "review")  # not sessions or heartbeats


class CannotRestore(Exception):
    """The database is as it was. The message says why."""


class ExactEncoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        """Django's own cuts times to the millisecond."""
        return o.isoformat() if isinstance(o, datetime | time) else super().default(o)


def write_backup(file: IO[bytes]) -> int:
    """Safe while the site runs. Returns the number of rows."""
    with _snapshot(), gzip.open(file, "wt", compresslevel=3, encoding="utf-8") as text:
        count = sum(model._base_manager.count() for model in _models())
        print(json.dumps({"mockterm": version("mockterm"), "schema": _schema(), "rows": count}), file=text)
        for model in _models():
            rows = model._base_manager.order_by("pk").iterator(chunk_size=500)
            serializers.serialize("jsonl", rows, stream=text, cls=ExactEncoder)
    return count


def restore_backup(file: IO[bytes]) -> int:
    """All or nothing, and only into a site that nobody has used. Returns the number of rows."""
    try:
        with transaction.atomic(), gzip.open(file, "rt", encoding="utf-8") as text:
            expected = _read_header(text.readline())
            _clear_unused_site()
            count = 0
            for row in serializers.deserialize("jsonl", text):
                row.save(force_insert=True)
                count += 1
            if count != expected:
                raise CannotRestore(f"The backup has {count:,} of its {expected:,} rows.")
            _execute(connection.ops.sequence_reset_sql(no_style(), _models()))
    except gzip.BadGzipFile as error:
        raise CannotRestore(
            "The file is damaged, or is not gzipped. If a backup was unpacked on its way, gzip it again."
        ) from error
    except (EOFError, zlib.error, UnicodeError, DeserializationError) as error:
        raise CannotRestore("The file is damaged, or was not made by `mockterm backup`.") from error
    except DatabaseError as error:
        raise CannotRestore(f"The database refused the backup: {str(error).splitlines()[0]}") from error
    return count


def _read_header(line: str) -> int:
    try:
        header = json.loads(line)
        made_by, schema, rows = header["mockterm"], header["schema"], int(header["rows"])
    except (ValueError, KeyError, TypeError, OverflowError):
        raise CannotRestore("The file was not made by `mockterm backup`.") from None
    if schema != _schema():
        raise CannotRestore(
            f"The backup's tables are those of another version, {made_by}. Restore with that, then upgrade."
        )
    return rows


def _clear_unused_site() -> None:
    """A site that was only started has the built-in questions, and the backup brings its own."""
    if User.objects.exists() or Course.objects.exists():
        raise CannotRestore("This database has accounts or courses already. Restore into an empty one.")
    for model in _models():
        model._base_manager.all().delete()


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of every table. Not `atomic`, which on SQLite would keep students from saving."""
    on_sqlite = connection.vendor == "sqlite"
    _execute(["BEGIN DEFERRED" if on_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"])
    try:
        yield
    finally:
        _execute(["ROLLBACK"])


def _models() -> list[type[Model]]:
    return [model for app in APPS for model in apps.get_app_config(app).get_models()]


def _schema() -> dict[str, str]:
    return {app: name for app, name in MigrationLoader(None).graph.leaf_nodes() if app in APPS}


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
