"""A backup is gzipped JSON Lines: a header, then each row as Django serialises it.

It suits any database. The header names the last migration of each app, so a later release can build
those tables, fill them, and migrate them as it would the site's own.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, time
from importlib.metadata import version
from typing import IO, Any

from django.apps import apps
from django.apps.registry import Apps
from django.core import serializers
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.core.serializers.base import DeserializedObject
from django.core.serializers.json import DjangoJSONEncoder
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from courses.models import Course, User

LEFT_OUT = {
    "sessions.session",
    "mockterm.heartbeat",
    "campus.launch",
    "campus.registrationlink",
    "campus.signingkey",
    "courses.lastform",
    "questions.poolchain",
    # `migrate` fills these two.
    "contenttypes.contenttype",
    "auth.permission",
}
NOT_A_BACKUP = "The file was not made by `mockterm backup`."
DAMAGED = "The file is damaged, or was not made by `mockterm backup`."

Migrations = list[tuple[str, str]]  # each by its app and its name


class CannotRestore(Exception):
    """The database is as it was. The message says why."""


@dataclass(frozen=True)
class Header:
    migrations: Migrations
    rows: int


class ExactEncoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        """Writes times in full. Django's encoder cuts them to the millisecond."""
        return o.isoformat() if isinstance(o, datetime | time) else super().default(o)


def backed_up_models(registry: Apps = apps) -> list[type[Model]]:
    """One for each table, those of many-to-many fields included."""
    models = registry.get_models(include_auto_created=True)
    return [model for model in models if model._meta.label_lower not in LEFT_OUT and not model._meta.proxy]


def write_backup(file: IO[bytes]) -> int:
    """Safe while the site runs. Returns the number of rows."""
    with _snapshot(), gzip.open(file, "wt", compresslevel=3, encoding="utf-8") as text:
        count = sum(model._base_manager.count() for model in backed_up_models())
        header = {"mockterm": version("mockterm"), "schema": dict(_latest_migrations()), "rows": count}
        print(json.dumps(header), file=text)
        for model in backed_up_models():
            rows = model._base_manager.order_by("pk").iterator(chunk_size=100)  # a row may be an image
            columns = [field.name for field in model._meta.fields]
            serializers.serialize("jsonl", rows, fields=columns, stream=text, cls=ExactEncoder)
    return count


def restore_backup(file: IO[bytes]) -> int:
    """All or nothing, and only into a migrated site that nobody has used. Returns the number of rows."""
    try:
        with gzip.open(file, "rt", encoding="utf-8") as text:
            header = _read_header(text.readline())
            # SQLite alters tables within a transaction only if its checks were turned off beforehand.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _drop_unused_site()
                old_models = _migrate_to(header.migrations)
                _load_rows(text, old_models, header.rows)
                _migrate_to(_latest_migrations())
                call_command("migrate", verbosity=0)  # for what apps do after migrations
    except gzip.BadGzipFile as error:
        raise CannotRestore(
            "The file is damaged, or is not gzipped. If a backup was unpacked on its way, gzip it again."
        ) from error
    except (EOFError, zlib.error, UnicodeError) as error:
        raise CannotRestore(DAMAGED) from error
    except DatabaseError as error:
        raise CannotRestore(f"The database refused the backup: {_first_cause(error)}") from error
    return header.rows


def _read_header(line: str) -> Header:
    try:
        fields = json.loads(line)
        made_by = fields["mockterm"]
        header = Header(list(fields["schema"].items()), int(fields["rows"]))
        unknown = set(header.migrations) - set(MigrationLoader(None).graph.nodes)
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError):
        raise CannotRestore(NOT_A_BACKUP) from None
    if not header.migrations:
        raise CannotRestore(NOT_A_BACKUP)
    if unknown:
        raise CannotRestore(
            f"The backup is from a newer release of Mockterm ({made_by}): it needs the migration "
            f"{'.'.join(map(str, min(unknown)))}, which this one lacks. Upgrade, and then restore."
        )
    return header


def _drop_unused_site() -> None:
    """Its tables may be newer than the backup's, and not every migration can be run backwards."""
    if User.objects.exists() or Course.objects.exists():
        raise CannotRestore("This database has accounts or courses already. Restore into an empty one.")
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if not model._meta.proxy:
                editor.delete_model(model)
    MigrationRecorder(connection).flush()


def _migrate_to(targets: Migrations) -> Apps:
    """Returns the models as they are at that point."""

    def check_constraints(action: str, *_: object) -> None:
        # PostgreSQL cannot alter a table whose rows still have checks pending.
        if action == "apply_success":
            connection.check_constraints()

    return MigrationExecutor(connection, check_constraints).migrate(targets).apps


def _load_rows(lines: Iterable[str], registry: Apps, expected: int) -> None:
    models = backed_up_models(registry)
    tables = [model._meta.db_table for model in models]
    # The backup has any rows that migrations add. A table that is left out may refer to one that is not.
    _execute(connection.ops.sql_flush(no_style(), tables, allow_cascade=True))
    count = 0
    for line in lines:
        DeserializedObject(_read_row(line, registry)).save(force_insert=True)
        count += 1
    if count != expected:
        raise CannotRestore(f"The backup has {count:,} of its {expected:,} rows.")
    connection.check_constraints()
    _execute(connection.ops.sequence_reset_sql(no_style(), models))


def _read_row(line: str, registry: Apps) -> Model:
    """Reads a row into a model of the backup's own time. Django's deserialiser knows only today's models."""
    try:
        row = json.loads(line)
        model: type[Model] = registry.get_model(row["model"])
        values = {model._meta.pk.attname: model._meta.pk.to_python(row["pk"])}
        for name, value in row["fields"].items():
            field: Any = model._meta.get_field(name)
            values[field.attname] = None if value is None else field.to_python(value)
    except (ValueError, LookupError, TypeError, AttributeError, FieldDoesNotExist, ValidationError) as error:
        raise CannotRestore(DAMAGED) from error
    return model(**values)


def _first_cause(error: DatabaseError) -> str:
    """On SQLite, a migration that fails goes on to raise a second error, which says nothing of why."""
    while isinstance(error.__context__, DatabaseError):
        error = error.__context__
    return str(error).splitlines()[0]


@contextmanager
def _snapshot() -> Iterator[None]:
    """Reads every table as of one moment. `atomic` would do so too, but on SQLite it would block saves."""
    on_sqlite = connection.vendor == "sqlite"
    _execute(["BEGIN DEFERRED" if on_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"])
    try:
        yield
    finally:
        _execute(["ROLLBACK"])


def _latest_migrations() -> Migrations:
    return list(MigrationLoader(None).graph.leaf_nodes())


def _execute(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
